// The audience's page. It has no React, to stay small on a crowded network.
import type { Observable, Stop } from '../../shared/base/observable';
import { keepAwake } from './awake';
import { choices, chosenLanguage } from './choices';
import { connect } from './connect';
import { createControls } from './controls';
import { createList } from './list';
import type { Received, Streams } from './stream';
import './reader.css';

const list = createList();
const showControls = createControls(list.keepingPlace);

function follow(streams: Streams) {
  let offered: string[] | undefined;
  let followed: { lang: string; stream: Observable<Received>; stop: Stop } | undefined;

  function update() {
    offered = followed?.stream.get().languages ?? offered;
    const lang = chosenLanguage(offered);
    if (followed?.lang !== lang) {
      const [before, stream] = [followed, streams(lang)];
      followed = { lang, stream, stop: stream.subscribe(() => queueMicrotask(update)) };
      before?.stop();
    }
    const { lines, cutOff } = followed.stream.get();
    showControls(lang, offered ?? [], cutOff);
    // Until then, the language is a guess.
    list.show(offered ? lines : []);
  }

  choices.subscribe(update);
  update();
}

const showWaiting = (cutOff: boolean) => showControls(chosenLanguage(undefined), [], cutOff);
showWaiting(false);
keepAwake();
void connect(() => showWaiting(true)).then(follow);
