/** A chosen file as a draft holds it. Only a small one has its content, since all drafts share a few megabytes. */
export type KeptFile = { name: string; base64?: string };

const largestKept = 1 << 20;

export function keptFile(name: string, content: ArrayBuffer): KeptFile {
  if (content.byteLength > largestKept) return { name };
  return { name, base64: btoa(Array.from(new Uint8Array(content), (byte) => String.fromCharCode(byte)).join("")) };
}

export function fileFrom(kept: KeptFile | undefined): File | undefined {
  if (kept?.base64 === undefined) return undefined;
  return new File([Uint8Array.from(atob(kept.base64), (letter) => letter.charCodeAt(0))], kept.name);
}
