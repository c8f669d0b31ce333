/** A request's options for sending a file. In the window a File as the body crashes the program, so its bytes go. */
export async function fileBody(file: File) {
  const bytes = await file.arrayBuffer();
  return { body: "", bodySerializer: () => bytes, headers: { "Content-Type": "application/octet-stream" } };
}
