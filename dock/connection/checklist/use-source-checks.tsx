// The checklist's rows about the overlay (a « source » to OBS's users), its variants and the captions.
import { useValue } from '../../../shared/base/use-value';
import type { Settings } from '../../../shared/settings/schema';
import { buildOverlayAddress, isUnusableFromFile } from '../../base/addresses';
import { capitalise, describeLanguage, describeMissingFont, formatDecimal } from '../../base/wording';
import { CopyField } from '../../controls/CopyField';
import { findInvisibleField } from '../../state/air';
import { describeAnswer, explainNoCaptions } from '../../state/caption-wording';
import { useEditor, usePageState } from '../../state/context';
import { useAir } from '../../state/use-air';
import { useLanguages } from '../../state/use-languages';
import { useReports } from '../../state/use-reports';
import { useAddToScene } from '../obs/use-obs';
import { type Check, type Cure, keepApplicable } from './check';

/** What the operator has done that keeps text off the screen. None of it is a fault. */
function describeWithholding({ hideSubtitles, show, extras }: Settings): string {
  const reasons = [
    hideSubtitles && 'Les sous-titres sont masqués.',
    show.message?.trim() && 'Un message remplace le texte.',
    show.delay && `Le texte est retardé de ${formatDecimal(show.delay)} s.`,
    extras.clearAfter && `Il quitte l’écran après ${formatDecimal(extras.clearAfter)} s de silence.`,
  ];
  return reasons.filter(Boolean).join(' ');
}

export function useSourceChecks(): Check[] {
  const editor = useEditor();
  const { services, page, status, edit, goTo } = editor;
  const { onAir } = usePageState();
  const { server } = services.connection;
  const { overlayOpen, report, captions } = useAir(editor, page);
  const { service = '', answer } = useValue(status)?.captionUrls?.[page] ?? {};
  const reports = useReports(editor).all.filter((each) => each.page === page);
  const ownMissingFont = useValue(editor.mirrors[page].missingFont);
  const missingFont =
    reports.find((each) => each.missingFont)?.missingFont ?? (overlayOpen ? undefined : ownMissingFont);
  const missingLook = reports.find((each) => each.lacksLook)?.variant?.look;
  const listedLanguages = useLanguages().map(([code]) => code);
  const unlistedLanguage = reports
    .map((each) => each.variant?.lang)
    .find((lang) => lang && !listedLanguages.includes(lang));
  const addToScene = useAddToScene();
  if (isUnusableFromFile(services.connection)) return [];

  const { file, shown } = buildOverlayAddress(page);
  const manualAdvice = `Ou, dans ${server ? 'OBS ou vMix' : 'OBS'}, ajoutez une source Navigateur avec ${file ? 'ce fichier local' : 'cette URL'} :`;
  const invisibleCause = findInvisibleField(onAir, page);
  const areCaptionsStuck =
    captions && captions !== 'sending' && captions !== 'unknown' && captions !== 'notStreaming';
  const connectObs: Cure = ['Connecter OBS', () => goTo('connexion', 'obsPassword')];

  function checkOverlay(): Check {
    const withholding = describeWithholding(onAir);
    if (overlayOpen === null)
      return {
        title: 'La source n’est pas vérifiée',
        detail: `Ce dock n’entend pas une source ouverte dans un autre programme. ${withholding}`,
      };
    if (!overlayOpen)
      return {
        tone: 'warning',
        title: 'Aucune source pour cette page',
        cures: [['Ajouter à la scène', () => addToScene()]],
        footer: <CopyField label={manualAdvice} value={shown} rows={2} />,
      };
    if (!report?.offScene) return { tone: 'good', title: 'Une source est ouverte', detail: withholding };
    return {
      tone: 'warning',
      title: 'La source n’est pas dans le programme d’OBS',
      detail: 'Elle est masquée, ou dans une autre scène.',
      cures: [['Afficher dans la scène', () => addToScene({ reveals: true })]],
    };
  }

  return keepApplicable([
    checkOverlay(),
    invisibleCause === 'opacity' && {
      tone: 'error',
      title: 'L’opacité générale est à 0',
      cures: [['Remettre à 100 %', () => edit({ opacity: 1 })]],
    },
    invisibleCause === 'color' && {
      tone: 'error',
      title: 'Les lettres sont transparentes',
      cures: [['Remettre en blanc', () => edit({ color: '#ffffff' })]],
    },
    missingFont && {
      tone: 'error',
      title: 'La police ne se charge pas',
      detail: describeMissingFont(missingFont),
    },
    missingLook && {
      tone: 'error',
      title: 'Une image ne trouve pas son preset',
      detail: `Elle a le style de la page, tant qu’aucun preset ne s’appelle « ${missingLook} ».`,
    },
    unlistedLanguage && {
      tone: 'error',
      title: `Une image est en ${describeLanguage(unlistedLanguage)}, hors de la liste des langues`,
      detail: 'Une ligne retirée y resterait à l’antenne.',
      cures: [
        [
          'Ajouter cette langue',
          () => edit({ show: { languages: [...(onAir.show.languages ?? []), unlistedLanguage] } }),
        ],
      ],
    },
    areCaptionsStuck && {
      tone: 'error',
      title:
        captions === 'encoder'
          ? 'Les sous-titres codés risquent de se perdre'
          : 'Les sous-titres codés ne partent pas',
      detail: `${capitalise(explainNoCaptions(captions, onAir.currentLang))}.`,
      cures: [
        captions === 'noLink'
          ? connectObs
          : ['Régler les sous-titres codés', () => goTo('sorties', 'show.captions')],
      ],
    },
    answer?.isAccepted === false && {
      tone: 'error',
      title: `Les sous-titres n’arrivent pas à ${service}`,
      detail: describeAnswer(service, answer),
      cures: [['Régler cet envoi', () => goTo('sorties', 'captionLang')]],
    },
  ]);
}
