import { createContext, useContext } from 'react';
import type { Json } from '../../shared/base/json';
import type { Observable } from '../../shared/base/observable';
import type { PageId } from '../../shared/base/pages';
import { useValue } from '../../shared/base/use-value';
import type { Patch } from '../../shared/settings/patch';
import type { Command } from '../../shared/show/commands/commands';
import type { Ask } from '../controls/use-dialog';
import type { Tone } from './air';
import type { Desk } from './desk';
import type { EditedSettings, EditOptions, PageState } from './page-settings';
import type { Outcome } from './save-queue';
import type { Tab } from './tabs';

/** What every panel of the editor works with. */
export interface EditorContext extends EditedSettings, Desk {
  page: PageId;
  tab: Tab;
  /** Whether « Direct » stands beside the tabs. */
  isWide: boolean;
  /** Whether « Direct » has the field « Saisie ». */
  isTyping: boolean;
  setTyping(isTyping: boolean): void;
  /** Shows a tab, and focuses its field of this name. */
  goTo(tab: Tab, field?: string): void;
  /** Changes this page's settings. If the change is not saved, the status line says why. */
  edit(patch: Patch | Json, options?: EditOptions): Promise<Outcome>;
  /** Runs a command on this page, and gives its patch to `edit`. */
  run(command: Command, options?: EditOptions): Promise<Outcome>;
  ask: Ask;
  /** Puts a message in the status line for a few seconds, or until `endedBy` changes. */
  say(text: string, tone?: Tone, endedBy?: Observable<unknown>): void;
}

export const Context = createContext<EditorContext | null>(null);

export function useEditor(): EditorContext {
  const context = useContext(Context);
  if (!context) throw new Error('useEditor needs an Editor above it');
  return context;
}

/**
 * This page's state, with what is stored and how saving goes. Unlike `useEditor`, it redraws as a change is
 * saved.
 */
export function usePageState(): PageState {
  const { pageSettings, page } = useEditor();
  return useValue(pageSettings[page].state);
}
