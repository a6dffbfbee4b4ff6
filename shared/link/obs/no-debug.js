// Stands in for the `debug` package in obs-websocket-js: 4 kB in each page, to log messages that hold the login.
export default () => Object.assign(() => {}, { enabled: false });
