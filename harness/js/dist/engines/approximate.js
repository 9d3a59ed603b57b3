// Stands between a game and the functions of `Math` whose last bits each JavaScript engine chooses for itself.
import { isMixed, isWatching, read } from './watch.js';
const NAMES = [
    ...['acos', 'acosh', 'asin', 'asinh', 'atan', 'atan2', 'atanh', 'cbrt', 'cos', 'cosh', 'exp', 'expm1'],
    ...['hypot', 'log', 'log10', 'log1p', 'log2', 'pow', 'sin', 'sinh', 'tan', 'tanh'],
];
/** The engine's own functions, for the harness's own use. */
export const realMath = Object.fromEntries(NAMES.map((name) => [name, Math[name]]));
/** Results on which all engines agree, such as `cos(0)`, `pow(2, -3)` and `pow(x, 2)`. */
function isExact(name, given, result) {
    if (result === 0 || !Number.isFinite(result))
        return true;
    if (name === 'pow') {
        const [base, exponent] = given;
        if ([0, 1, 2].includes(exponent) || (base === 2 && Number.isInteger(exponent)))
            return true;
        return [base, exponent, result].every(Number.isSafeInteger);
    }
    return given.length === 1 && given[0] === 0 && result === 1;
}
for (const name of NAMES) {
    const [real, source] = [Math[name], `Math.${name}`];
    Math[name] = (...given) => {
        const result = real(...given);
        // What `state` computes is only a view of the game, which the platforms compare as it is.
        const fraction = isExact(name, given, result) || isWatching('state') ? null : read(source);
        if (fraction === null)
            return result;
        // Far more than engines differ by, so that no rounding hides it.
        return result + (fraction - 0.5) * (Math.abs(result) + 1) * (isMixed() ? 1 / 256 : 1);
    };
}
