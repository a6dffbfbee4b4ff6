import { useValue } from '../../shared/base/use-value';
import { canCaption } from '../../shared/outputs/captions/charset';
import { Select } from '../controls/Choice';
import { Panel } from '../controls/Panel';
import { explainNoCaptions } from '../state/caption-wording';
import { useEditor, usePageState } from '../state/context';
import { useAir } from '../state/use-air';

const MODES: [string, string][] = [
  ['', 'Désactivés'],
  ['also', 'En plus de l’image'],
  ['only', 'Seuls, image nette'],
];

export function CaptionsPanel() {
  const editor = useEditor();
  const { page, pageSettings, loaded, settings, edit, say } = editor;
  const { onAir } = usePageState();
  const otherPage = useValue(pageSettings[page === 1 ? 2 : 1].state).settings;
  const { captions } = useAir(editor, page);

  function choose(mode: string) {
    const { currentLang, show } = settings;
    const isTakenByOtherPage = otherPage.show.captions && !show.captions;
    const refusal = !canCaption(currentLang) ? 'language' : isTakenByOtherPage && 'otherPage';
    if (mode && refusal)
      say(`Sous-titres codés impossibles : ${explainNoCaptions(refusal, currentLang)}.`, 'error');
    else edit({ show: { captions: mode || undefined } });
  }

  return (
    <Panel title="Sous-titres codés (CC)" id="cc" disabled={!loaded}>
      <Select
        name="show.captions"
        label="Envoi"
        help="Le spectateur les active lui-même, sur Twitch ou YouTube. Ils passent par la liaison avec OBS, et n’entrent pas dans l’enregistrement."
        options={MODES}
        value={settings.show.captions ?? ''}
        onChange={choose}
      />
      {captions === 'sending' && <p data-tone="good">Ils partent dans le stream.</p>}
      {captions === 'unknown' && <p className="hint">En attente de confirmation…</p>}
      {captions && captions !== 'sending' && captions !== 'unknown' && (
        <p data-tone="warning">
          {captions === 'encoder' ? 'OBS les reçoit' : 'Ils ne partent pas'} :{' '}
          {explainNoCaptions(captions, onAir.currentLang)}.
        </p>
      )}
    </Panel>
  );
}
