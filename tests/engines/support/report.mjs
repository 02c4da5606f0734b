/** What one consumer found. A fault is a sentence, and a check has a list of them. */
export class Report {
    failures = 0;
    #checks = 0;
    #controls = 0;
    #figures = new Map();
    #skipped = null;
    #start = Date.now();

    constructor(consumer) {
        this.consumer = consumer;
    }

    /** A check passes if it has no faults. */
    add(what, faults) {
        this.#checks += 1;
        if (faults.length === 0)
            return;
        this.failures += 1;
        console.log(`FAILED ${this.consumer}: ${what}\n${faults.join('\n').trim().replace(/^/gm, '    ')}`);
    }

    /** A negative control passes if the damage that was done shows as a fault. */
    control(what, faults) {
        this.#controls += 1;
        if (faults.length === 0)
            this.add(`control: ${what}`, ['the damage went unnoticed']);
    }

    /** Keeps the largest value of a figure, and where it was seen. */
    measure(figure, value, what) {
        if (!(this.#figures.get(figure)?.value >= value))
            this.#figures.set(figure, { value, what });
    }

    skip(reason) {
        this.#skipped = reason;
    }

    /** Gives the summary. A consumer that checked nothing, or had no control, has failed. */
    finish() {
        if (this.#skipped)
            return `${this.consumer}: skipped, as ${this.#skipped}`;
        if (this.failures === 0 && (this.#checks === 0 || this.#controls === 0))
            this.add('the consumer itself', ['it made no check, or had no negative control']);
        const seconds = Math.round((Date.now() - this.#start) / 1000);
        return [
            `${this.consumer}: ${this.#checks} checks, ${this.failures} failed, ${this.#controls} controls, ${seconds} s`,
            ...[...this.#figures].map(([figure, { value, what }]) => `    ${figure}: ${+value.toFixed(2)} (${what})`),
        ].join('\n');
    }
}
