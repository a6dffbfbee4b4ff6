// Says in French why captions are not going out, and what a caption service answered.
import type { CaptionAnswer } from '../../shared/link/push/protocol';
import { describeLanguage } from '../base/wording';
import type { Captions } from './captions';

export function explainNoCaptions(captions: Exclude<Captions, 'sending' | 'unknown'>, lang: string): string {
  return {
    notStreaming: 'OBS ne diffuse pas. Ils partiront avec le stream',
    noLink: 'pas de liaison avec OBS. Établissez-la sous « Connexion »',
    noOverlay: 'aucune source de cette page n’est ouverte dans ce navigateur, et c’est elle qui les envoie',
    refused: 'OBS les refuse. Son journal en donne la cause',
    encoder:
      'l’encodeur matériel choisi dans OBS peut les perdre sans le dire. Choisissez x264, dans Paramètres › Sortie',
    otherPage: 'le stream n’a qu’une piste, et l’autre page l’occupe',
    language: `le format CEA-608 n’a pas les caractères de cette langue, ${describeLanguage(lang)}`,
  }[captions];
}

function describeStatus({ status, isAccepted, toText }: CaptionAnswer): string {
  if (isAccepted)
    return toText
      ? `a accepté le texte (${status})`
      : `a répondu (${status}). Aucun texte n’est encore parti`;
  if (status === 'none') return 'n’a pas répondu. Vérifiez l’adresse et l’accès à Internet';
  if (status === 'page') return 'a répondu par une page web : ce n’est pas l’adresse de sous-titrage';
  if (status === 508) return 'n’a rien reçu : cette adresse est celle de ce serveur';
  if (status >= 500) return `a répondu par une panne (${status})`;
  return `a refusé (${status}). Vérifiez que le direct a commencé, et que l’adresse est la sienne`;
}

export const describeAnswer = (service: string, answer: CaptionAnswer) =>
  `À ${new Date(answer.at).toLocaleTimeString('fr-FR')}, ${service} ${describeStatus(answer)}.`;
