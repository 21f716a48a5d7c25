// Keeps the screen on during a game. Browsers allow that only over HTTPS.

/** @param {() => boolean} isWanted */
export function stayAwake(isWanted) {
  /** @type {WakeLockSentinel | null} */
  let lock = null;
  let asking = false;
  async function update() {
    if (!navigator.wakeLock || asking) return;
    const isHeld = lock !== null && !lock.released;
    if (!isWanted()) return lock?.release();
    if (isHeld || document.hidden) return;
    asking = true;
    // A phone that is saving power refuses.
    lock = await navigator.wakeLock.request("screen").catch(() => null);
    asking = false;
  }
  // Hiding the page ends the lock, and Safari may grant the next only after a tap.
  for (const type of ["refreshed", "visibilitychange", "pointerup"]) document.addEventListener(type, update);
  update();
}
