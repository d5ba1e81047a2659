// The one signal that some state has changed. The screen, the address and the saved work follow it.

/** @type {(() => void)[]} */
const followers = [];
let isPending = false;

/** @param {() => void} follower */
export function onChange(follower) {
  followers.push(follower);
}

/** Changes that come together are followed once. */
export function changed() {
  if (isPending) return;
  isPending = true;
  queueMicrotask(() => {
    isPending = false;
    for (const follow of followers) follow();
  });
}
