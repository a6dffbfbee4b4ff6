import { useState } from 'react';
import { Link } from 'wouter';
import { PAGES, type PageId } from '../../../shared/base/pages';
import { useValue } from '../../../shared/base/use-value';
import { AirNotices } from '../../connection/AirNotices';
import { BlockedNotice } from '../../connection/BlockedNotice';
import { ConnectionPanel } from '../../connection/ConnectionPanel';
import { BackupNotice, RestoreOffer } from '../../connection/obs/BackupNotice';
import { ObsHandover } from '../../connection/obs/ObsHandover';
import { SetupNotices } from '../../connection/SetupNotices';
import { TransferPanel } from '../../connection/transfer/TransferPanel';
import { useDialog } from '../../controls/use-dialog';
import { GlossaryPanel } from '../../glossary/GlossaryPanel';
import { LivePanel } from '../../live/LivePanel';
import { LinesPanel } from '../../live/lines/LinesPanel';
import { CaptionsNotice, CaptionsPanel } from '../../outputs/CaptionsPanel';
import { PhonesPanel } from '../../outputs/phones/PhonesPanel';
import { TranscriptPanel } from '../../outputs/transcript/TranscriptPanel';
import { Preview } from '../../preview/Preview';
import { ScriptPanel } from '../../script/ScriptPanel';
import { Context, type EditorContext } from '../../state/context';
import type { Desk } from '../../state/desk';
import { useUndoGestures } from '../../state/use-undo-gestures';
import { ExtrasPanels } from '../../style/ExtrasPanels';
import { PresetsPanel } from '../../style/presets/PresetsPanel';
import { usePresetList } from '../../style/presets/use-preset-list';
import { StylePanels } from '../../style/StylePanels';
import { TemplatesPanel } from '../../style/templates/TemplatesPanel';
import { SectionBar } from './SectionBar';
import { type Said, StatusLine } from './StatusLine';
import { TopBar } from './TopBar';
import './editor.css';

export function Editor({ desk, page }: { desk: Desk; page: PageId }) {
  const draft = desk.drafts[page];
  const state = useValue(draft.state);
  const presets = usePresetList(desk.services.store);
  const [said, setSaid] = useState<Said | null>(null);
  const [dialog, ask] = useDialog();

  const context: EditorContext = {
    ...state,
    ...desk,
    page,
    ask,
    say: (text, tone = 'good') => setSaid({ text, tone, page }),
    edit: draft.edit,
    run: (command, options) => draft.edit(command(draft.state.get().whole), options),
    async undo() {
      const wasHidden = draft.state.get().onAir.hideSubtitles;
      const label = await draft.undo();
      const shows =
        wasHidden && !draft.state.get().onAir.hideSubtitles
          ? ' Les sous-titres sont maintenant affichés.'
          : '';
      if (label) context.say(`Annulé : ${label}.${shows}`, 'warning');
    },
  };
  useUndoGestures(draft, context.undo);
  // Once loaded, a script goes above all that may change in height.
  const hasScript = Boolean(useValue(desk.services.scripts.script(page)));
  const scriptPanel = <ScriptPanel key={`script-${page}`} />;

  return (
    <Context value={context}>
      <TopBar />
      <main className="editor">
        <BlockedNotice desk={desk} />
        <div className="title">
          <h1>{PAGES[page].title}</h1>
          <Link href="/">Accueil</Link>
        </div>
        <div className="desk">
          <div className="live">
            {hasScript && scriptPanel}
            <LinesPanel key={`lines-${page}`} />
            <RestoreOffer noPresets={presets.names?.length === 0} />
            <BackupNotice />
            <SetupNotices />
            <AirNotices />
            <CaptionsNotice />
            <LivePanel key={page} />
            {!hasScript && scriptPanel}
          </div>
          <Preview />
        </div>
        <div className="settings">
          <div className="styling">
            <TemplatesPanel />
            <div className="style-panels panels" id="style" tabIndex={-1} key={`style-${page}`}>
              <StylePanels />
            </div>
            <div className="panels">
              <div>
                <ExtrasPanels key={`extras-${page}`} />
              </div>
              <PresetsPanel list={presets} />
            </div>
          </div>
          <div className="tools panels">
            <div>
              <GlossaryPanel key={`glossary-${page}`} />
              <TransferPanel list={presets} />
              <PhonesPanel />
              <CaptionsPanel />
              <TranscriptPanel />
            </div>
            <ConnectionPanel />
          </div>
        </div>
      </main>
      <footer className="foot">
        <StatusLine said={said} listFailure={presets.failure} />
        <SectionBar />
      </footer>
      <ObsHandover />
      {dialog}
    </Context>
  );
}
