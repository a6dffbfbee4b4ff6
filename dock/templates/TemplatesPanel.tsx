import { Fold } from '../controls/Panel';
import { useEditor } from '../state/context';
import { TEMPLATES } from './templates';

export function TemplatesPanel() {
  const { loaded, onAir, edit, say } = useEditor();
  return (
    <Fold title="Modèles" disabled={!loaded}>
      {TEMPLATES.map(({ name, patch }) => (
        <button
          key={name}
          type="button"
          // Before the first save, the editor's language may not be the one on air.
          onClick={() =>
            edit({ ...patch, currentLang: onAir.currentLang }) && say(`Modèle « ${name} » appliqué.`)
          }
        >
          {name}
        </button>
      ))}
      <p className="hint">
        Un modèle change le style, sans toucher aux langues ni à l’affichage. Ceux à deux lignes règlent aussi
        le rythme de lecture et le texte provisoire.
      </p>
    </Fold>
  );
}
