// Surtitre : configuration facultative.
// Copiez ce fichier sous le nom config.js, dans le même dossier, puis retirez les // des lignes utiles.
// Dans OBS seul, il est inutile : l’onglet « Connexion » du dock suffit.
// N’y mettez ni mot de passe ni jeton : n’importe quelle page web peut lire ce fichier, et Surtitre les ignore.

window.SURTITRE = {
  // vMix, ou plusieurs PC : l’adresse du serveur Surtitre (start-server.cmd).
  // server: 'http://127.0.0.1:4580',
  //
  // Une API hébergée pour les réglages, et le dossier d’un site web pour les textes.
  // api: 'https://api.exemple.org',
  // texts: 'https://www.exemple.org/sous-titres/',
  //
  // Un dossier du PC, pour OBS seul ou pour le serveur (relancez-le).
  // Gardez String.raw et les deux accents graves, qui préservent les \ du chemin,
  // et ne terminez pas le chemin par un \.
  // texts: String.raw`C:\Direct\Sous-titres`,
  //
  // D’autres noms de fichiers (current2 et history2 pour la page 2). {lang} est remplacé par la langue ;
  // un nom vide signifie que le fichier n’est pas lu.
  // current1: 'direct-{lang}.txt',
  // history1: '',
  //
  // Une source texte d’OBS à lire au lieu des fichiers (obsSource2 pour la page 2), et l’adresse d’OBS.
  // obsSource1: 'LocalVocal Subtitles',
  // obs: 'ws://127.0.0.1:4455',
};
