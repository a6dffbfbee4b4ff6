import { CircleCheck, CircleDashed, CircleX, TriangleAlert } from 'lucide-react';
import { ignoreDoubleClick } from '../../controls/double-click';
import { Panel } from '../../controls/Panel';
import { useChecks } from './use-checks';

const ICONS = {
  good: [CircleCheck, 'En ordre'],
  warning: [TriangleAlert, 'À vérifier'],
  error: [CircleX, 'En panne'],
  unknown: [CircleDashed, 'En attente'],
} as const;

export function Checklist() {
  const checks = useChecks();
  const firstFault =
    checks.find(({ tone }) => tone === 'error') ?? checks.find(({ tone }) => tone === 'warning');
  return (
    <Panel title="État">
      <ul className="checklist stack" aria-label="État">
        {checks.map(({ tone, title, detail, cures = [], footer }) => {
          const [Icon, label] = ICONS[tone ?? 'unknown'];
          return (
            // The key leaves out the running time of « depuis 12 s », or the row's button would lose the focus.
            <li key={title.replace(/\d+.*/, '')}>
              <Icon role="img" aria-label={label} data-tone={tone} />
              <div className="stack">
                <b>{title}</b>
                {detail && (
                  <div className="hint stack">{typeof detail === 'string' ? <p>{detail}</p> : detail}</div>
                )}
                {cures.map(([name, action], index) => (
                  <button
                    key={name}
                    type="button"
                    className={title === firstFault?.title && index === 0 ? 'primary' : undefined}
                    onClick={ignoreDoubleClick(action)}
                  >
                    {name}
                  </button>
                ))}
                {footer && <div className="hint">{footer}</div>}
              </div>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
