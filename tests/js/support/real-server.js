/** The real /ws/play/, which tests/play/test_times_model.py serves on this process's input and output. */

import { readSync, writeSync } from "node:fs";

const buffer = Buffer.alloc(1 << 20);

export class RealServer {
  #clock;
  #story;
  #pushes = [];

  constructor(clock, story) {
    this.#story = story;
    this.#clock = clock;
  }

  /** Asks the test, whose clock moves to this one's. */
  ask(question) {
    writeSync(1, `${JSON.stringify({ now: Math.round(this.#clock.now), ...question })}\n`);
    let length = 0;
    while (!length || buffer[length - 1] !== 10) length += readSync(0, buffer, length, buffer.length - length);
    const { answer, pushed } = JSON.parse(buffer.toString("utf8", 0, length));
    for (const [socket, message] of pushed) this.#pushes[socket](message);
    return answer;
  }

  /** What a device with this name connects to. */
  seenFrom(device) {
    return {
      accept: (push) => {
        const socket = this.#pushes.push(push) - 1;
        return (request) => {
          const reply = this.ask({ device, socket, request });
          const told = `${Math.round(this.#clock.now)} ${JSON.stringify(request)} -> ${reply.code ?? reply.elapsed_ms}`;
          if (request.type !== "act" || request.seq % 50 === 1) this.#story.push(`    ${told}`);
          return reply;
        };
      },
    };
  }
}
