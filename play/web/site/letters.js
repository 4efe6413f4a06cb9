// Draws single letters in the browser's own fonts. Lengths are as in engine/font.h.

const pen = document.createElement('canvas').getContext('2d', {willReadFrequently: true});

function measure(letter, size) {
    pen.font = `${size}px sans-serif`;
    return pen.measureText(letter);
}

// Its advance, in ems.
export function measureLetter(letter) {
    return measure(letter, 100).width / 100;
}

export function drawLetter(letter, size) {
    const box = measure(letter, size);
    const left = -Math.ceil(box.actualBoundingBoxLeft) - 1;
    const top = -Math.ceil(box.actualBoundingBoxAscent) - 1;
    const width = Math.max(1, Math.ceil(box.actualBoundingBoxRight) + 1 - left);
    const height = Math.max(1, Math.ceil(box.actualBoundingBoxDescent) + 1 - top);
    Object.assign(pen.canvas, {width, height}); // This clears it, and its font too.
    pen.font = `${size}px sans-serif`;
    pen.fillText(letter, -left, -top);
    const pixels = pen.getImageData(0, 0, width, height).data.filter((_, i) => i % 4 === 3);
    return {left, top, width, height, pixels};
}
