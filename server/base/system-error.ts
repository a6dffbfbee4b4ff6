import { describeError, Refusal } from '../../shared/base/failure';

const CAUSES: Record<string, string> = {
  ENOSPC: 'le disque est plein',
  EDQUOT: 'le disque est plein (quota atteint)',
  EFBIG: 'le disque refuse un fichier de cette taille',
  EROFS: 'le disque est en lecture seule',
  EACCES: 'l’accès est refusé (lecture seule ?)',
  EPERM: 'l’accès est refusé (lecture seule ?)',
  EBUSY: 'le fichier est verrouillé par un autre programme',
  ENOENT: 'le dossier n’existe pas',
  ENOTDIR: 'ce chemin n’est pas un dossier',
  EEXIST: 'ce chemin n’est pas un dossier',
  EISDIR: 'un dossier porte le nom du fichier',
  EIO: 'le disque ne répond pas',
  EADDRINUSE: 'le port est déjà utilisé (choisissez-en un autre avec --port)',
  EADDRNOTAVAIL: 'cette adresse n’est pas celle de cette machine',
  ENOTFOUND: 'cette adresse est inconnue',
  EAI_AGAIN: 'cette adresse est inconnue',
};

export function errorCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** An error of the system, in French. */
export function describeSystemError(error: unknown): string {
  return CAUSES[errorCode(error)] ?? describeError(error);
}

/** Turns the failure of a write into the answer that names its cause. */
export function toDiskRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const isFull = ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(errorCode(error));
  return new Refusal(isFull ? 507 : 500, `Enregistrement impossible : ${describeSystemError(error)}.`);
}
