// What the operator must know on every tab.
import { ChevronRight, CircleX } from 'lucide-react';
import { findMarginPercent } from '../../../overlay/view/look';
import { describeLanguage } from '../../base/wording';
import { useChecks } from '../../connection/checklist/use-checks';
import { useEditor, usePageState } from '../../state/context';

/** With no language stored, editor 2 starts from French while its overlay reads English. */
function LanguageSwitchWarning() {
  const { page, loaded, settings, edit } = useEditor();
  const { unsaved, onAir } = usePageState();
  if (!loaded || unsaved || settings.currentLang === onAir.currentLang) return null;
  return (
    <div className="strip" data-tone="warning">
      <p>
        La page {page} lit l’{describeLanguage(onAir.currentLang)}. Elle passera en{' '}
        {describeLanguage(settings.currentLang)} à la première modification.
      </p>
      <button type="button" onClick={() => edit({ currentLang: onAir.currentLang })}>
        Garder cette langue
      </button>
    </div>
  );
}

/** A page may be raised for the sake of its variants, while its own text has no need to move. */
function AlreadyHighWarning() {
  const { onAir } = usePageState();
  const loweredMargin = findMarginPercent({ ...onAir, show: { raised: false } });
  if (!onAir.show.raised || findMarginPercent(onAir) !== loweredMargin) return null;
  return (
    <div className="strip" data-tone="warning" role="alert">
      <p>Dans le style de cette page, le texte est déjà assez haut.</p>
    </div>
  );
}

export function Alerts() {
  const { tab, goTo } = useEditor();
  const fault = useChecks().find(({ tone }) => tone === 'error');
  return (
    <>
      {fault && tab !== 'connexion' && (
        <div role="alert">
          <button type="button" className="strip" data-tone="error" onClick={() => goTo('connexion')}>
            <CircleX />
            <span>{fault.title}</span>
            <ChevronRight />
          </button>
        </div>
      )}
      <LanguageSwitchWarning />
      <AlreadyHighWarning />
    </>
  );
}
