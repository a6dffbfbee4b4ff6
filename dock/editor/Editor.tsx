import { useMemo, useState } from 'react';
import { PAGES, type PageId } from '../../shared/pages';
import type { Services } from '../../shared/services';
import { useValue } from '../../shared/use-value';
import { ConnectionPanel } from '../connection/ConnectionPanel';
import { SetupNotices } from '../connection/SetupNotices';
import { useDialog } from '../controls/use-dialog';
import { GlossaryPanel } from '../glossary/GlossaryPanel';
import { LivePanel } from '../live/LivePanel';
import { BackupNotice } from '../obs/BackupNotice';
import { PresetsPanel } from '../presets/PresetsPanel';
import { usePresetList } from '../presets/use-preset-list';
import { Preview } from '../preview/Preview';
import { Context, type EditorContext } from '../state/context';
import { createDraft } from '../state/draft';
import { useUndoGestures } from '../state/use-undo-gestures';
import { ExtrasPanels } from '../style/ExtrasPanels';
import { StylePanels } from '../style/StylePanels';
import { TemplatesPanel } from '../templates/TemplatesPanel';
import { TranscriptPanel } from '../transcript/TranscriptPanel';
import { TransferPanel } from '../transfer/TransferPanel';
import { type Said, StatusLine } from './StatusLine';
import { TopBar } from './TopBar';
import './editor.css';

export function Editor({ services, page }: { services: Services; page: PageId }) {
  const { store } = services;
  // Both pages' drafts live here, so that an edit still waiting to be saved survives a page switch.
  const drafts = useMemo(() => ({ 1: createDraft(store, 1), 2: createDraft(store, 2) }), [store]);
  const state = useValue(drafts[page].state);
  const presets = usePresetList(store);
  const [said, setSaid] = useState<Said | null>(null);
  const [dialog, ask] = useDialog();
  useUndoGestures(drafts[page]);

  const context: EditorContext = {
    ...state,
    services,
    page,
    drafts,
    ask,
    say: (text, tone = 'good') => setSaid({ text, tone }),
    run: (command) => context.edit(command(drafts[page].state.get().whole)),
    edit(patch, control) {
      const refusal = drafts[page].edit(patch, control);
      if (refusal) setSaid({ text: refusal, tone: 'error' });
      return refusal === null;
    },
  };

  return (
    <Context value={context}>
      <TopBar />
      <main className="editor">
        <h1>{PAGES[page].title}</h1>
        <div className="desk">
          <SetupNotices />
          <BackupNotice />
          <Preview />
          <LivePanel key={page} />
        </div>
        <div>
          <div className="style-panels" key={`style-${page}`}>
            <StylePanels />
          </div>
          <div className="more-panels">
            <PresetsPanel list={presets} />
            <div>
              <TemplatesPanel />
              <ExtrasPanels key={`extras-${page}`} />
              <GlossaryPanel key={`glossary-${page}`} />
              <TransferPanel list={presets} />
              <TranscriptPanel />
              <ConnectionPanel />
            </div>
          </div>
        </div>
      </main>
      <StatusLine said={said} listFailure={presets.failure} />
      {dialog}
    </Context>
  );
}
