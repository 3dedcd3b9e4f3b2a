// The built site as a static host such as GitHub Pages sends it, behind a slow network.
import { execFileSync } from 'node:child_process';
import { createHash, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createSecureServer } from 'node:http2';
import { connect, createServer } from 'node:net';
import { extname, join } from 'node:path';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { gzipSync } from 'node:zlib';

export const ROUND_TRIP_MS = 100;
/** 5 Mbit/s. */
export const BYTES_PER_MS = 625;

const PACKET_BYTES = 1400;
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** A key and its certificate, in one text. */
const selfSigned = () =>
  execFileSync(
    'openssl',
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=localhost'.split(' '),
    { stdio: 'pipe' },
  );

function gzippedFiles(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => extname(path) in TYPES);
  return new Map(paths.map((path) => [`/${path}`, gzipSync(readFileSync(join(folder, path)))]));
}

/** Passes TCP on to a port. Each way takes half a round trip, and connections take turns at one line down. */
function slowProxy(port) {
  const waiting = new Map();
  const later = (action, delay = 0) => setTimeout(action, delay + ROUND_TRIP_MS / 2);
  let freeAt = 0;
  let timer;

  function sendPackets() {
    timer = undefined;
    // A client that goes to the back of the map is visited again by this loop.
    for (const [client, bytes] of waiting) {
      if (freeAt > performance.now()) return void (timer = setTimeout(sendPackets, 1));
      const packet = bytes.subarray(0, PACKET_BYTES);
      freeAt += packet.length / BYTES_PER_MS;
      later(() => client.write(packet));
      waiting.delete(client);
      if (bytes.length > packet.length) waiting.set(client, bytes.subarray(packet.length));
    }
  }

  return createServer({ noDelay: true }, (client) => {
    const host = connect({ port, host: '127.0.0.1', noDelay: true });
    client.on('data', (bytes) => later(() => host.write(bytes)));
    host.on('data', (bytes) => {
      if (waiting.size === 0) freeAt = Math.max(freeAt, performance.now());
      waiting.set(client, Buffer.concat([waiting.get(client) ?? Buffer.alloc(0), bytes]));
      if (!timer) sendPackets();
    });
    client.on('error', () => {}).on('close', () => host.destroy());
    host.on('error', () => client.destroy());
  });
}

/** Chromium trusts this one key, and only then keeps the host's responses in its cache. */
function flagToTrust(pem) {
  const key = new X509Certificate(pem).publicKey.export({ type: 'spki', format: 'der' });
  return `--ignore-certificate-errors-spki-list=${createHash('sha256').update(key).digest('base64')}`;
}

async function serve(folder) {
  const files = gzippedFiles(folder);
  const pem = selfSigned();
  const host = createSecureServer({ key: pem, cert: pem, noDelay: true });
  host.on('stream', (stream, headers) => {
    const path = headers[':path'].replace(/\?.*/, '').replace(/\/$/, '/index.html');
    const body = files.get(path);
    stream.on('error', () => {});
    if (!body) return stream.respond({ ':status': 404 }, { endStream: true });
    parentPort.postMessage({ path, bytes: body.length, at: Date.now() });
    stream.respond({
      'content-type': TYPES[extname(path)],
      'content-encoding': 'gzip',
      'cache-control': 'max-age=600',
    });
    stream.end(body);
  });
  await once(host.listen(0, '127.0.0.1'), 'listening');
  const proxy = slowProxy(host.address().port);
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  parentPort.postMessage({ url: `https://127.0.0.1:${proxy.address().port}/`, browserFlag: flagToTrust(pem) });
}

/** It has a thread of its own, which driving the browser cannot hold up. `sent` lists each body with its size. */
export async function slowHost(folder) {
  const thread = new Worker(import.meta.filename, { workerData: folder });
  const [address] = await once(thread, 'message');
  const sent = [];
  thread.on('message', (response) => sent.push(response));
  return { ...address, sent, close: () => thread.terminate() };
}

if (!isMainThread) await serve(workerData);
