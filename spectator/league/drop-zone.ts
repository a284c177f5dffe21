import { element, messageOf, setText } from '../dom.js';
import { acceptDrops, checkbox, faultLine } from '../sheet/parts.js';
import { uploadBot } from './api.js';

const MEBIBYTE = 1024 * 1024;

interface Destination {
  readonly arena: string;
  readonly name: string;
  readonly maxBytes: number;
}

/** Takes a bot's file, dropped or chosen, and says what became of it. */
export class DropZone {
  readonly element: HTMLElement;
  private readonly input = element('input', { type: 'file', ariaLabel: "Your bot's file" });
  private readonly enter = element('input', { checked: true });
  private readonly progress = element('progress', { hidden: true, ariaLabel: 'Upload' });
  private readonly status = element('p', { className: 'success', role: 'status' });
  private readonly fault = faultLine();
  private readonly closed = element('p', 'warning');
  private readonly controls: HTMLElement;

  /** `onChange` is called whenever the server has more to show. */
  constructor(
    private readonly to: Destination,
    private readonly onChange: () => Promise<void>,
    signal: AbortSignal,
  ) {
    const kinds = `One .js, .ts, .py or .onnx file, or a .zip or .tar.gz of a folder. At most ${to.maxBytes / MEBIBYTE} MiB.`;
    const zone = element(
      'label',
      'drop-zone',
      element('b', {}, 'Drop your bot here'),
      element('span', 'button', 'Choose a file'),
      element('small', {}, kinds),
      this.input,
    );
    this.controls = element('div', 'panel-body', zone, checkbox('Put it on the ladder if it is accepted', this.enter));
    this.element = element('div', 'panel-body', this.closed, this.controls, this.progress, this.status, this.fault);
    this.input.onchange = () => this.take([...this.input.files!]);
    const hasFolder = ({ items }: DataTransfer): boolean =>
      [...items].some((item) => item.webkitGetAsEntry()?.isDirectory);
    acceptDrops(zone, (data) => this.take([...data.files], hasFolder(data)), signal);
  }

  /** With a reason, it offers no upload. */
  close(reason = ''): void {
    setText(this.closed, reason);
    this.controls.hidden = reason !== '';
  }

  private async take(files: readonly File[], hasFolder = false): Promise<void> {
    if (files.length === 0 || this.input.disabled || this.controls.hidden) return;
    this.input.disabled = true;
    for (const line of [this.status, this.fault]) setText(line, '');
    try {
      if (files.length > 1 || hasFolder)
        throw new Error('A bot of several files goes in one .zip. Zip its folder, and drop that.');
      setText(this.status, await this.send(files[0]));
    } catch (error) {
      setText(this.status, '');
      // The list of versions has the rest.
      setText(this.fault, messageOf(error).split('\n')[0]);
    }
    this.progress.hidden = true;
    // The same file may be chosen again once it is mended.
    Object.assign(this.input, { value: '', disabled: false });
    await this.onChange();
  }

  private async send(file: File): Promise<string> {
    const { maxBytes } = this.to;
    const enter = this.enter.checked;
    if (file.size > maxBytes) throw new Error(`${file.name} is larger than the limit of ${maxBytes / MEBIBYTE} MiB.`);
    Object.assign(this.progress, { hidden: false, value: 0 });
    setText(this.status, `Uploading ${file.name}…`);
    const { version } = await uploadBot({ ...this.to, file, enter }, (share) => {
      if (share < 1) return void (this.progress.value = share);
      this.progress.removeAttribute('value');
      setText(this.status, `Checking ${file.name} in a trial match…`);
    });
    return `Accepted as version ${version}. ${enter ? 'It is on the ladder.' : 'The ladder keeps the version that it had.'}`;
  }
}
