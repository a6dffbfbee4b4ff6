// ES5 on purpose: this must run on engines that cannot parse the rest of the page.
(function checkEngine() {
  var version = /Chrome\/(\d+)/.exec(navigator.userAgent);
  if (!version || Number(version[1]) >= 87) return;
  var message = [
    'Surtitre\u00a0: ce navigateur est trop ancien (Chromium ',
    version[1],
    ', il faut au moins la version 87). Mettez OBS ou vMix à jour.',
  ].join('');
  console.error(message);
  var onAir = /^#\/substitle(1|2|test)/.test(location.hash);
  if (onAir || !document.body.hasAttribute('data-dock')) return;
  var notice = document.createElement('p');
  notice.setAttribute('role', 'alert');
  notice.style.cssText =
    'position:relative;z-index:3;margin:0;padding:12px;font:14px sans-serif;color:#fff;background:#8c1d1d';
  notice.textContent = message;
  document.body.insertBefore(notice, document.body.firstChild);
})();
