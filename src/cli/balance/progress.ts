const WIDTH = 30;

/** Shows a bar on standard error. The function that it returns counts one result, and passes it on. */
export function progressBar(total: number, what: string): <T>(result: T) => T {
  let done = 0;
  let shown = -1;
  function show(): void {
    const filled = Math.floor((WIDTH * done) / total);
    // A log file gets a line only when the bar grows.
    if (filled === shown && !process.stderr.isTTY) return;
    shown = filled;
    const bar = `[${"#".repeat(filled).padEnd(WIDTH, ".")}] ${done} of ${total} ${what}`;
    process.stderr.write(process.stderr.isTTY && done < total ? `${bar}\r` : `${bar}\n`);
  }
  show();
  return (result) => {
    done++;
    show();
    return result;
  };
}
