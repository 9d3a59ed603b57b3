// The line protocol of shells: a request is a line of hex, and an answer is a marked line, so that
// whatever else a program prints is ignored.
const DIGITS = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));
function fromHex(text) {
    const digit = (at) => (text.charCodeAt(at) & 15) + 9 * (text.charCodeAt(at) >> 6);
    return new Uint8Array(text.length >> 1).map((_, index) => 16 * digit(2 * index) + digit(2 * index + 1));
}
function toHex(bytes) {
    let text = '';
    for (const byte of bytes)
        text += DIGITS[byte];
    return text;
}
/** Starts a program, then answers every request until the input ends. */
export async function serve(version, start, requests, print) {
    // The leading newline ends any line that the program left open.
    const say = (kind, text) => print(`\n@isostep ${kind} ${text}`);
    const fail = (error) => say('error', String(error).replace(/\s+/g, ' '));
    let handle;
    try {
        handle = await start();
    }
    catch (error) {
        return fail(error);
    }
    say('ready', version);
    for await (const request of requests()) {
        try {
            say('reply', toHex(await handle(fromHex(request))));
        }
        catch (error) {
            fail(error);
        }
    }
}
