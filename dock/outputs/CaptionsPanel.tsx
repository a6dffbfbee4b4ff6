import { useValue } from '../../shared/base/use-value';
import { canCaption } from '../../shared/outputs/captions/charset';
import { languageName } from '../base/wording';
import { Select } from '../controls/Choice';
import { Panel } from '../controls/Panel';
import type { Captions } from '../state/captions';
import { useEditor, useStored } from '../state/context';
import { useAir } from '../state/use-air';

const MODES: [string, string][] = [
  ['', 'Désactivés'],
  ['also', 'En plus de l’image'],
  ['only', 'Seuls, image nette'],
];

const ONE_TRACK = 'le stream n’a qu’une piste, et l’autre page l’occupe';
const lacks = (lang: string) =>
  `le format CEA-608 n’a pas les caractères de cette langue, ${languageName(lang)}`;

export function whyNoCaptions(captions: Exclude<Captions, 'sending' | 'unknown'>, lang: string): string {
  return {
    notStreaming: 'OBS ne diffuse pas. Ils partiront avec le stream',
    noLink: 'pas de liaison avec OBS. Établissez-la sous « Connexion »',
    noOverlay: 'aucune source de cette page n’est ouverte dans ce navigateur, et c’est elle qui les envoie',
    refused: 'OBS les refuse. Son journal en donne la cause',
    encoder:
      'l’encodeur matériel choisi dans OBS peut les perdre sans le dire. Choisissez x264, dans Paramètres › Sortie',
    otherPage: ONE_TRACK,
    language: lacks(lang),
  }[captions];
}

export function CaptionsPanel() {
  const editor = useEditor();
  const { page, drafts, loaded, settings, edit, say } = editor;
  const { onAir } = useStored();
  const other = useValue(drafts[page === 1 ? 2 : 1].state).settings;
  const { captions } = useAir(editor, page);

  function choose(mode: string) {
    const { currentLang, show } = settings;
    const isTaken = other.show.captions && !show.captions;
    const refusal = !canCaption(currentLang) ? lacks(currentLang) : isTaken && ONE_TRACK;
    if (mode && refusal) say(`Sous-titres codés impossibles : ${refusal}.`, 'error');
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
          {whyNoCaptions(captions, onAir.currentLang)}.
        </p>
      )}
    </Panel>
  );
}
