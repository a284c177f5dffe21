const MAX_LOG_LENGTH = 16_384;

/** Keeps the end of what a bot prints, however much that is. */
export class BoundedLog {
  private text = '';
  private length = 0;

  add(text: string): void {
    this.length += text.length;
    this.text += text;
    if (this.text.length > 2 * MAX_LOG_LENGTH) this.text = this.text.slice(-MAX_LOG_LENGTH);
  }

  toString(): string {
    const dropped = this.length - MAX_LOG_LENGTH;
    return dropped > 0 ? `[${dropped} earlier characters dropped]\n${this.text.slice(-MAX_LOG_LENGTH)}` : this.text;
  }
}
