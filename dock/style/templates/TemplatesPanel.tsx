import { Fold } from '../../controls/Panel';
import { useEditor } from '../../state/context';
import { TEMPLATES } from './templates';

export function TemplatesPanel() {
  const { loaded, edit, say } = useEditor();

  async function apply({ name, patch }: (typeof TEMPLATES)[number]) {
    if ((await edit(patch, { label: `modèle « ${name} »` })) === 'saved') say(`Modèle « ${name} » appliqué.`);
  }

  return (
    <Fold title="Modèles" id="modeles" disabled={!loaded}>
      <div className="buttons">
        {TEMPLATES.map((template) => (
          <button key={template.name} type="button" onClick={() => apply(template)}>
            {template.name}
          </button>
        ))}
      </div>
      <p className="hint">
        Un modèle change le style, sans toucher aux langues ni à l’affichage. Ceux à deux lignes règlent aussi
        le rythme de lecture et le texte provisoire.
      </p>
    </Fold>
  );
}
