// Hosts a program in a page. Each answer is posted to the harness, whose response is the next request.
const address = (path) => new URL(`../${path}`, import.meta.url).href;
async function bytesAt(path, options) {
    const response = await fetch(address(path), options);
    if (!response.ok)
        throw new Error(`${path}: status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
}
const say = (kind, body) => bytesAt(`say/${kind}`, { method: 'POST', body });
async function version() {
    // Chromium's user agent string hides all but the major version.
    const data = navigator.userAgentData;
    const full = (await data?.getHighEntropyValues(['uaFullVersion']))?.uaFullVersion;
    return full || (/(?:Firefox|Chrome)\/([\d.]+)/.exec(navigator.userAgent)?.[1] ?? navigator.userAgent);
}
async function serve(handle) {
    for (let request = await say('ready', await version()); request.length > 0;) {
        try {
            request = await say('reply', new Uint8Array(await handle(request)));
        }
        catch (error) {
            request = await say('error', String(error));
        }
    }
    // An empty request asks for a page that remembers nothing.
    localStorage.clear();
    sessionStorage.clear();
    location.reload();
}
try {
    const program = (await import(address('main.mjs'))).default;
    const escape = (path) => path.split('/').map(encodeURIComponent).join('/');
    const url = (mount, path) => address(`mounts/${mount}/${escape(path)}`);
    // The page's import map serves every module alike.
    await serve(await program({ read: bytesAt, url, resolve: (name) => name }));
}
catch (error) {
    await say('error', String(error));
}
export {};
