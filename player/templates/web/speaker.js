// Plays the game's sounds. The browser decodes and mixes them.

const MAX_VOICES = 32;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<string, Promise<AudioBuffer>>} */
  #decoded = new Map();
  #voices = 0;

  /**
   * @param {string} id
   * @param {Uint8Array} file A view of the runtime's memory, which is good only during this call.
   * @param {number} volume
   */
  play(id, file, volume) {
    // A page may make no sound until it has been used, and what it asked for before would all play then.
    if (navigator.userActivation?.hasBeenActive === false || this.#voices >= MAX_VOICES) return;
    const context = (this.#context ??= new AudioContext({ latencyHint: "interactive" }));
    context.resume().catch(() => {});
    // Two scenes may give one id to different files.
    const key = `${file.length} ${id}`;
    const buffer = this.#decoded.get(key) ?? context.decodeAudioData(file.slice().buffer);
    this.#decoded.set(key, buffer);
    buffer.then(
      (buffer) => {
        const source = new AudioBufferSourceNode(context, { buffer });
        source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
        source.onended = () => this.#voices--;
        this.#voices++;
        source.start();
      },
      (error) => console.warn(`the sound "${id}" cannot be played: ${error}`),
    );
  }
}
