import { Component, type ReactNode, useMemo } from 'react';
import { createOutageLog, describeError } from '../../shared/base/failure';
import type { Value } from '../../shared/base/observable';
import { PAGES, type PageId } from '../../shared/base/pages';
import type { Ruler } from '../../shared/show/pace/ruler';
import { type Picture, showsLiveText } from '../../shared/show/picture/picture';
import { Area } from './Area';
import { buildLookProperties, fillsPage, type PageSize } from './look';
import './subtitles.css';

interface ErrorBoundaryProps {
  picture: Picture;
  children(fail: (error: unknown) => void): ReactNode;
}

/** Shows nothing of a failed drawing, and tries again with the next picture. */
class ErrorBoundary extends Component<ErrorBoundaryProps, { failed: boolean; picture: Picture }> {
  state = { failed: false, picture: this.props.picture };
  private readonly log = createOutageLog('Erreur d’affichage des sous-titres');

  static getDerivedStateFromError() {
    return { failed: true };
  }

  static getDerivedStateFromProps({ picture }: ErrorBoundaryProps, state: { picture: Picture }) {
    return picture === state.picture ? null : { failed: false, picture };
  }

  componentDidCatch(error: unknown) {
    this.fail(error);
  }

  private readonly fail = (error: unknown) => {
    this.log.fail(describeError(error));
    this.setState({ failed: true });
  };

  render() {
    return this.state.failed ? null : this.props.children(this.fail);
  }
}

interface Props {
  picture: Picture;
  page: PageId;
  /** Whether the lines are the test overlay's sentences. */
  sentences?: boolean;
  /** The size of the page to imitate, where the view is not a page of its own. */
  size?: PageSize;
  /** Where the view tells a pace how much room each block has. */
  rulers?: Value<Ruler[]>;
}

/** Draws a picture. The same view serves on air and in the dock's preview. */
export function Subtitles({ picture, page, sentences = false, size, rulers }: Props) {
  const { settings } = picture;
  const style = useMemo(
    () => ({
      ...buildLookProperties(settings, size),
      opacity: PAGES[page].hasOpacity ? settings.opacity : 1,
    }),
    [settings, size, page],
  );
  const showsText = !settings.hideSubtitles && settings.show.captions !== 'only';
  return (
    <div className="stage" style={style}>
      {/* The fill is outside the boundary: a key colour must stay even if the rows cannot be drawn. */}
      {fillsPage(settings) && <div className="stage-fill" />}
      <div className="stage-room" data-message={showsLiveText(picture) ? undefined : ''} />
      <ErrorBoundary picture={picture}>
        {(fail) =>
          showsText && <Area picture={picture} sentences={sentences} rulers={rulers} onFailure={fail} />
        }
      </ErrorBoundary>
    </div>
  );
}
