import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

/** Tells links apart without storing them, since one may be long or hold a secret. */
export const fingerprintOf = (fragment: string) => bytesToHex(sha256(utf8ToBytes(fragment)));
