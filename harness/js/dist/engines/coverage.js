// Asks V8 which of a game's functions never ran. Only Node can.
import { readFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { pathToFileURL } from 'node:url';
/** Starts to count, before the game is loaded. The request `{ "neverRan": [FILE...] }` then gives the result. */
export async function withCoverage(start) {
    const session = new Session();
    session.connect();
    await session.post('Profiler.enable');
    await session.post('Profiler.startPreciseCoverage', { callCount: false, detailed: false });
    const handle = start();
    async function neverRan(files) {
        const { result } = await session.post('Profiler.takePreciseCoverage');
        return files.flatMap((file) => {
            const script = result.find(({ url }) => url === pathToFileURL(file).href || url === file);
            const source = readFileSync(file, 'utf8');
            // V8 names what it writes itself like `<static_initializer>`.
            const unused = (script?.functions ?? []).filter(({ functionName, ranges }) => ranges[0].count === 0 && /^[^<]/.test(functionName));
            return unused.map(({ functionName, ranges }) => ({
                name: functionName,
                file,
                line: source.slice(0, ranges[0].startOffset).split('\n').length,
            }));
        });
    }
    return async (request) => {
        const { neverRan: files } = JSON.parse(new TextDecoder().decode(request));
        return files ? new TextEncoder().encode(JSON.stringify(await neverRan(files))) : handle(request);
    };
}
