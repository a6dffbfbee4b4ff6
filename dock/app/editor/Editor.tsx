import { useState } from 'react';
import * as v from 'valibot';
import { PAGES, type PageId } from '../../../shared/base/pages';
import { useValue } from '../../../shared/base/use-value';
import { isUnusableFromFile } from '../../base/addresses';
import { ConnectionTab } from '../../connection/ConnectionTab';
import { ObsHandover } from '../../connection/obs/ObsHandover';
import { useDialog } from '../../controls/use-dialog';
import { useSessionValue } from '../../controls/use-session-value';
import { GlossaryTab } from '../../glossary/GlossaryTab';
import { LiveTab } from '../../live/LiveTab';
import { OutputsTab } from '../../outputs/OutputsTab';
import { Preview } from '../../preview/Preview';
import { ScriptTab } from '../../script/ScriptTab';
import { Context, type EditorContext } from '../../state/context';
import type { Desk } from '../../state/desk';
import { useTabs } from '../../state/tabs';
import { usePresetList } from '../../style/presets/use-preset-list';
import { StyleTab } from '../../style/StyleTab';
import { Alerts } from './Alerts';
import { Banner } from './Banner';
import { type Notice, StatusLine } from './StatusLine';
import { TabList } from './TabList';
import { TabPanel } from './TabPanel';
import { TopBar } from './TopBar';
import './editor.css';

export function Editor({ desk, page }: { desk: Desk; page: PageId }) {
  const currentPage = desk.pageSettings[page];
  const edited = useValue(currentPage.edited);
  const presets = usePresetList(desk.services.store);
  const [notice, setNotice] = useState<Notice | null>(null);
  const [dialog, ask] = useDialog();
  const tabs = useTabs(isUnusableFromFile(desk.services.connection) ? 'connexion' : 'style');
  const [isTyping, setTyping] = useSessionValue('typing', v.boolean(), false);

  const context: EditorContext = {
    ...edited,
    ...desk,
    ...tabs,
    page,
    ask,
    isTyping,
    setTyping,
    say: (text, tone = 'good', endedBy) => setNotice({ text, tone, page, endedBy }),
    edit: currentPage.edit,
    run: (command, options) => currentPage.edit(command(currentPage.state.get().whole), options),
  };

  // Messages stand under a tab's list or panel, so that nothing moves under the pointer as they come and go.
  const { tab, isWide } = tabs;
  const banner = <Banner key={page} />;
  const messages = (
    <div className="messages">
      {!isWide && banner}
      <Alerts />
      <StatusLine notice={notice} presetsFailure={presets.failure} />
    </div>
  );

  return (
    <Context value={context}>
      <div className="editor" data-tab={tab}>
        <TopBar />
        <main className="workspace">
          {tab !== 'style' && <h1 className="unseen">{PAGES[page].title}</h1>}
          <TabList />
          <div className="desk">
            <Preview />
            <TabPanel id="direct">
              <LiveTab>{isWide ? banner : tab === 'direct' && messages}</LiveTab>
            </TabPanel>
          </div>
          <TabPanel id="conduite">
            <ScriptTab>{tab === 'conduite' && messages}</ScriptTab>
          </TabPanel>
          <TabPanel id="style">
            <StyleTab presets={presets} />
          </TabPanel>
          <TabPanel id="glossaire">
            <GlossaryTab />
          </TabPanel>
          <TabPanel id="sorties">
            <OutputsTab presets={presets} />
          </TabPanel>
          <TabPanel id="connexion">
            <ConnectionTab presets={presets} />
          </TabPanel>
          {tab !== 'direct' && tab !== 'conduite' && messages}
        </main>
      </div>
      <ObsHandover />
      {dialog}
    </Context>
  );
}
