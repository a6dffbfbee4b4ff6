import { goTo, SECTIONS, type Section } from '../../base/sections';
import { useEditor } from '../../state/context';

export function SectionBar() {
  const { server } = useEditor().services.connection;
  const sections = (Object.keys(SECTIONS) as Section[]).filter((id) => server || id !== 'transcription');
  return (
    <fieldset className="sections" aria-label="Aller à une section">
      {sections.map((id) => (
        <button key={id} type="button" onClick={() => goTo(id)}>
          {SECTIONS[id]}
        </button>
      ))}
    </fieldset>
  );
}
