/**
 * Returns the options for a request that uploads a file.
 * It sends the bytes, because a File as the body crashes the desktop window.
 */
export async function fileBody(file: File) {
  const bytes = await file.arrayBuffer();
  return { body: "", bodySerializer: () => bytes, headers: { "Content-Type": "application/octet-stream" } };
}
