// Each page's caption URL. It holds a stream's key, so it goes to its service and nowhere else.
import { describeError, Refusal } from '../../../shared/base/failure';
import { mapValue, type Observable, switchValue } from '../../../shared/base/observable';
import { PAGE_IDS, type PageId } from '../../../shared/base/pages';
import { unquote } from '../../../shared/link/connection/address';
import type { CaptionUrlState } from '../../../shared/link/push/protocol';
import type { AiredRecords } from '../../record/aired/records';
import type { Data } from '../../storage/data';
import { createCaptionSender } from './sender';
import { createService } from './services';
import type { StoredValue } from './unsent';

type Stored = NonNullable<ReturnType<Data['captionUrls'][PageId]['get']>>;

export type CaptionUrls = ReturnType<typeof openCaptionUrls>;

/** An address is a secret, so the refusal does not quote it. */
function toAddress(text: string): string {
  const address = unquote(text);
  const url = /^https?:\/\/\S+$/i.test(address) && URL.canParse(address) ? new URL(address) : null;
  if (url && !url.username && !url.password) return url.href;
  throw new Refusal(400, 'Ce n’est pas une adresse de sous-titrage : elle commence par http:// ou https://.');
}

function followPage(page: PageId, data: Data, aired: AiredRecords): Observable<CaptionUrlState | undefined> {
  const file = data.captionUrls[page];

  /** One field of the page's file. It is only saved while the file has the address and the language of `target`. */
  function openField<Name extends 'seq' | 'sent'>(target: Stored, name: Name): StoredValue<Stored[Name]> {
    let value = target[name];
    const isSameTarget = (stored: Stored) => stored.address === target.address && stored.lang === target.lang;
    return {
      get: () => value,
      set(next) {
        value = next;
        file
          .update((stored) => (stored && isSameTarget(stored) ? { ...stored, [name]: value } : stored))
          .catch((error) => data.notify(describeError(error)));
      },
    };
  }

  function startSender() {
    const stored = file.get();
    if (!stored?.address) return undefined;
    const { address, lang } = stored;
    const service = createService(address, lang, openField(stored, 'seq'));
    const record = switchValue(mapValue(aired.changes, () => aired.find(page, lang)));
    return mapValue(createCaptionSender(service, record, openField(stored, 'sent')), (answer) => ({
      service: service.name,
      lang,
      answer,
    }));
  }

  // The sender only starts anew when the language or the address changes, not when it saves a field.
  const targetKey = mapValue(file, (stored) => `${stored?.lang} ${stored?.address}`);
  const state = switchValue(mapValue(targetKey, startSender));
  // A sender only runs while its state has a subscriber.
  state.subscribe(() => {});
  return state;
}

export function openCaptionUrls(data: Data, aired: AiredRecords) {
  return {
    states: { 1: followPage(1, data, aired), 2: followPage(2, data, aired) },

    /** Resolves once what has been sent is noted on the disk. */
    flush: () => Promise.all(PAGE_IDS.map((page) => data.captionUrls[page].flush())),

    /** With no address, only the language changes. */
    set(page: PageId, lang: string, given: string | undefined) {
      const asked = given === undefined ? undefined : toAddress(given);
      const otherPage = PAGE_IDS.find(
        (each) => each !== page && asked && data.captionUrls[each].get()?.address === asked,
      );
      if (otherPage) throw new Refusal(409, `La page ${otherPage} envoie déjà son texte à cette adresse.`);
      return data.captionUrls[page].update((stored) => {
        const address = asked ?? stored?.address;
        if (!address) throw new Refusal(409, 'Cette page n’a pas d’adresse de sous-titrage.');
        if (address === stored?.address && lang === stored.lang) return stored;
        return { address, lang, seq: stored?.seq ?? 0 };
      });
    },

    /** `seq` is kept: if the same address is given again, its service would take a number that it has seen for a retry. */
    drop: (page: PageId) => data.captionUrls[page].update((stored) => stored && { ...stored, address: '' }),
  };
}
