import { createContext, useContext } from 'react';
import type { Json } from '../../shared/json';
import type { PageId } from '../../shared/pages';
import type { Services } from '../../shared/services';
import type { Patch } from '../../shared/settings/patch';
import type { Command } from '../../shared/show/commands';
import type { Ask } from '../controls/use-dialog';
import type { Draft, DraftState } from './draft';

export type Tone = 'good' | 'warning' | 'error';

/** What every panel of the editor works with. */
export interface EditorContext extends DraftState {
  services: Services;
  page: PageId;
  drafts: Record<PageId, Draft>;
  /** `false` if the edit was refused; the status line then says why. */
  edit(patch: Patch | Json, control?: string): boolean;
  /** Runs a command on this page, as an edit. */
  run(command: Command): boolean;
  ask: Ask;
  /** Puts a message in the status line. */
  say(text: string, tone?: Tone): void;
}

export const Context = createContext<EditorContext | null>(null);

export function useEditor(): EditorContext {
  const context = useContext(Context);
  if (!context) throw new Error('useEditor needs an Editor above it');
  return context;
}
