// The audience's page. It has no React, to stay small on a crowded network.
import type { Observable, Stop } from '../../shared/base/observable';
import { keepAwake } from './awake';
import { choices, resolveLanguage } from './choices';
import { connect } from './connect';
import { createControls } from './controls';
import { createList } from './list';
import type { StreamState, Streams } from './stream';
import './reader.css';

const list = createList();
const showControls = createControls(list.preserveScroll);

function followStreams(streams: Streams) {
  let offered: string[] | undefined;
  let current: { lang: string; stream: Observable<StreamState>; stop: Stop } | undefined;

  function update() {
    offered = current?.stream.get().languages ?? offered;
    const lang = resolveLanguage(offered);
    if (current?.lang !== lang) {
      const former = current;
      const stream = streams(lang);
      current = { lang, stream, stop: stream.subscribe(() => queueMicrotask(update)) };
      former?.stop();
    }
    const { lines, cutOff } = current.stream.get();
    showControls(lang, offered ?? [], cutOff);
    // Until the offered languages are known, `lang` is a guess, and its lines may be the wrong ones.
    list.show(offered ? lines : []);
  }

  choices.subscribe(update);
  update();
}

const showWaiting = (cutOff: boolean) => showControls(resolveLanguage(undefined), [], cutOff);
showWaiting(false);
keepAwake();
void connect(() => showWaiting(true)).then(followStreams);
