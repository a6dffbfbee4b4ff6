// Lists the page's variants that are connected, and offers to add one. A variant is the same text in another look or language.
import { nameVariant } from '../../../shared/link/connection/variant';
import { describeVariant } from '../../base/wording';
import { Panel } from '../../controls/Panel';
import { AIR_STATES, findVariantState, sortBestFirst } from '../../state/air';
import { useEditor, usePageState } from '../../state/context';
import { useNow } from '../../state/use-air';
import { useReports } from '../../state/use-reports';
import type { PresetList } from '../../style/presets/use-preset-list';
import { NewVariant } from './NewVariant';

function VariantList() {
  const editor = useEditor();
  const { onAir } = usePageState();
  const { all, hearsAll } = useReports(editor);
  const now = useNow(1000);
  const reports = sortBestFirst(all.filter(({ page, variant }) => page === editor.page && variant));
  const names = reports.map(({ page, variant }) => nameVariant(page, variant));
  return (
    <>
      <ul className="entries variants" aria-label="Images connectées">
        {[...new Set(names)].sort().map((name) => {
          const report = reports[names.indexOf(name)];
          if (!report?.variant) return null;
          const [label, tone] = AIR_STATES[findVariantState(report, onAir, now)];
          return (
            <li key={name}>
              <span dir="auto">{describeVariant(report.variant)}</span>
              <span data-tone={report.lacksLook || report.missingFont ? 'error' : tone}>
                {label}
                {report.lacksLook && ', preset introuvable'}
                {report.missingFont && ', police introuvable'}
              </span>
            </li>
          );
        })}
      </ul>
      {!hearsAll && <p className="hint">Ce dock n’entend pas une image ouverte dans un autre programme.</p>}
    </>
  );
}

export function VariantsPanel({ presets }: { presets: PresetList }) {
  const { page, tab, loaded } = useEditor();
  return (
    <Panel title="Autres images" disabled={!loaded}>
      {tab === 'sorties' && <VariantList />}
      <NewVariant key={page} presets={presets} />
    </Panel>
  );
}
