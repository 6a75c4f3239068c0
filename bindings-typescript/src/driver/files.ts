/** The calls that touch files. Paths are bytes, so that a name need not be UTF-8. */

import { randomUUID } from "node:crypto";
import * as fs from "node:fs/promises";
import type { Failure, Outcome } from "../generated/types.js";

const DONE: Outcome = { type: "done" };
const LAST_MILLIS = Date.UTC(10_000, 0) - 1;
const FAILURES: Record<string, Failure> = {
  ENOENT: "notFound",
  ENOTDIR: "notFound",
  ENAMETOOLONG: "notFound",
  EEXIST: "exists",
  ENOTEMPTY: "exists",
};

export function failureOf(error: unknown): Failure {
  return FAILURES[(error as NodeJS.ErrnoException).code ?? ""] ?? "other";
}

export async function read(path: Buffer, limit: number): Promise<Outcome> {
  const contents = await withFile(path, "r", async (file) => {
    if ((await file.stat()).size <= limit) return file.readFile();
    const { buffer, bytesRead } = await file.read(Buffer.alloc(limit), 0, limit, 0);
    return buffer.subarray(0, bytesRead);
  });
  return { type: "contents", contents: contents.subarray(0, limit) };
}

export async function list(path: Buffer): Promise<Outcome> {
  return { type: "names", names: await fs.readdir(path, { encoding: "buffer" }) };
}

export async function stat(path: Buffer): Promise<Outcome> {
  const info = await fs.lstat(path, { bigint: true });
  const kind = info.isDirectory() ? "folder" : info.isSymbolicLink() ? "link" : "file";
  // A time that the core cannot express counts as 1970.
  const millis = info.mtimeMs >= 0 && info.mtimeMs <= LAST_MILLIS ? Number(info.mtimeMs) : 0;
  return { type: "info", kind, modifiedAt: new Date(millis) };
}

export async function replace(path: Buffer, contents: Uint8Array, durable: boolean): Promise<Outcome> {
  const folder = await makeParent(path);
  const temporary = Buffer.concat([folder, Buffer.from(`.planward-${randomUUID()}.tmp`)]);
  const old = await fs.lstat(path).catch(() => undefined);
  try {
    await withFile(temporary, "wx", async (file) => {
      if (old?.isFile()) await file.chmod(old.mode);
      await file.writeFile(contents);
      if (durable) await file.sync();
    });
    await fs.rename(temporary, path);
  } catch (error) {
    await fs.rm(temporary, { force: true });
    throw error;
  }
  // Some file systems cannot sync a folder. The contents are safe either way.
  if (durable) await withFile(folder, "r", (file) => file.sync()).catch(() => {});
  return DONE;
}

export async function append(path: Buffer, contents: Uint8Array): Promise<Outcome> {
  await makeParent(path);
  await withFile(path, "a", async (file) => {
    await file.appendFile(contents);
    await file.datasync();
  });
  return DONE;
}

export async function move(from: Buffer, to: Buffer): Promise<Outcome> {
  await makeParent(to);
  await fs.rename(from, to).catch(async (error: NodeJS.ErrnoException) => {
    // Windows calls a folder in the way, such as a lock that is held, "not permitted".
    const isDenied = process.platform === "win32" && error.code === "EPERM";
    if (isDenied && (await fs.lstat(to).catch(() => undefined))?.isDirectory()) error.code = "EEXIST";
    throw error;
  });
  return DONE;
}

export async function remove(path: Buffer, recursive: boolean): Promise<Outcome> {
  try {
    if (!(await fs.lstat(path)).isDirectory()) await fs.unlink(path);
    else await (recursive ? fs.rm(path, { recursive }) : fs.rmdir(path));
  } catch (error) {
    if (failureOf(error) !== "notFound") throw error;
  }
  return DONE;
}

export async function makeDir(path: Buffer): Promise<Outcome> {
  await fs.mkdir(path);
  return DONE;
}

/** Returns the folder, with its final `/`. */
async function makeParent(path: Buffer): Promise<Buffer> {
  const folder = path.subarray(0, path.lastIndexOf("/") + 1);
  await fs.mkdir(folder, { recursive: true });
  return folder;
}

async function withFile<T>(
  path: Buffer,
  flags: string,
  use: (file: fs.FileHandle) => Promise<T>,
): Promise<T> {
  const file = await fs.open(path, flags);
  try {
    return await use(file);
  } finally {
    await file.close();
  }
}
