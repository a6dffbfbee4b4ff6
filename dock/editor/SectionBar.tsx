import { goTo, SECTIONS, type Section } from '../sections';
import { useEditor } from '../state/context';

export function SectionBar() {
  const { server } = useEditor().services.connection;
  const sections = (Object.keys(SECTIONS) as Section[]).filter((id) => server || id !== 'transcription');
  return (
    <nav className="sections" aria-label="Sections">
      {sections.map((id) => (
        <button key={id} type="button" onClick={() => goTo(id)}>
          {SECTIONS[id]}
        </button>
      ))}
    </nav>
  );
}
