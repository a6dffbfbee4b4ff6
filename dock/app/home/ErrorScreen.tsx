import { Component, type ReactNode } from 'react';
import { Link } from 'wouter';

export function ErrorScreen({ help }: { help: string }) {
  return (
    <main className="home">
      <h1 lang="en">Unexpected Application Error!</h1>
      <p>{help}</p>
      <Link href="/">Retour à l’accueil</Link>
    </main>
  );
}

interface Props {
  route: string;
  children: ReactNode;
}

/** A fault in the dock gives the error screen, until the operator goes elsewhere. */
export class ErrorBoundary extends Component<Props, { failed: boolean }> {
  state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  componentDidCatch(error: unknown) {
    console.error('Erreur d’affichage du dock', error);
  }

  componentDidUpdate(before: Props) {
    if (this.state.failed && before.route !== this.props.route) this.setState({ failed: false });
  }

  render() {
    if (!this.state.failed) return this.props.children;
    return (
      <ErrorScreen help="Le dock a rencontré une erreur. Les sous-titres à l’antenne ne sont pas touchés." />
    );
  }
}
