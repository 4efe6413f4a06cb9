// Reads and judges what play/engine/ui_survey.h reports of a frame. Lengths are in CSS pixels.
'use strict';

const LEAST_TEXT = 12;
const LEAST_TARGET = 40;
const ROUNDING = 0.5;

function readSurvey(report) {
    return [...report.matchAll(/^(\w+) (\S+) (\S+) (\S+) (\S+) (.*)$/gm)].map(match => {
        const [x, y, width, height] = match.slice(2, 6).map(Number);
        return {kind: match[1], x, y, width, height, label: match[6]};
    });
}

function overlap(a, b) {
    return Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > ROUNDING &&
        Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > ROUNDING;
}

function holds(outer, inner) {
    return inner.x > outer.x - ROUNDING && inner.x + inner.width < outer.x + outer.width + ROUNDING &&
        inner.y > outer.y - ROUNDING && inner.y + inner.height < outer.y + outer.height + ROUNDING;
}

function isTooSmall({kind, width, height}) {
    return kind === 'text' ? height < LEAST_TEXT : Math.min(width, height) < LEAST_TARGET;
}

// Text may lie wholly on a target, as its caption does.
function clash(a, b) {
    const isCaption = (text, target) => text.kind === 'text' && target.kind !== 'text' && holds(target, text);
    return overlap(a, b) && !isCaption(a, b) && !isCaption(b, a);
}

// Returns a sentence for each fault.
function faultsOf(items, {width, height}, floating) {
    const tell = each => `${each.kind} '${each.label}' (${each.x}, ${each.y}, ${each.width} by ${each.height})`;
    const isCovered = (each, i) => items.slice(i).some(later => later.kind === 'cover' && overlap(later, each));
    const seen = items.filter((each, i) => !isCovered(each, i));
    const placed = seen.filter(each => !(floating && each.kind === 'text' && floating.test(each.label)));
    return [
        ...(seen.length ? [] : ['nothing was drawn']),
        ...seen.filter(isTooSmall).map(each => `${tell(each)} is too small`),
        ...placed.filter(each => !holds({x: 0, y: 0, width, height}, each)).map(each => `${tell(each)} is cut off`),
        ...placed.flatMap((a, i) =>
            placed.slice(0, i).filter(b => clash(a, b)).map(b => `${tell(a)} is on ${tell(b)}`)),
    ];
}

module.exports = {faultsOf, readSurvey};
