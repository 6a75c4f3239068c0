// Opens the demo's report in a browser. The arguments are the browser, the page and a folder for screenshots.

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, file, folder] = process.argv.slice(2);
const address = pathToFileURL(file).href;

const browser = await chromium.launch({ executablePath });
try {
  const backgrounds = new Set();
  for (const colorScheme of ["light", "dark"]) {
    // The page's own policy would hide an escape that is missing.
    const page = await browser.newPage({
      colorScheme,
      bypassCSP: true,
      viewport: { width: 1080, height: 1100 },
    });
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(address);
    await page.screenshot({ path: join(folder, `report-${colorScheme}.png`) });
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    const headings = await page.locator("h2").allTextContents();
    assert.deepEqual(headings.slice(0, 3), ["Needs a person", "Deserves a look", "Timeline"]);

    const script = page.getByText("<script>document.title = 'ran'</script>");
    assert.equal(await script.isVisible(), false);
    await page.locator(".label:has-text('task 2.1') + .track a").first().click();
    const opened = page.locator(".attempt[open]");
    await opened.getByText("Transcript", { exact: true }).click();
    await opened.getByText("Changes to 2 files").click();
    await opened.getByText("grep -r '<img' fixtures").click();
    assert.ok(await script.isVisible());
    assert.ok(await opened.getByText("<img src='http://127.0.0.1:9/pixel.png'>").isVisible());
    await opened.screenshot({ path: join(folder, `report-${colorScheme}-attempt.png`) });

    assert.equal(await page.locator("script, img").count(), 0);
    assert.equal(await page.title(), "Checkout: planward report");
    assert.deepEqual(requests, [address]);
    await page.setViewportSize({ width: 390, height: 800 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  }
  assert.equal(backgrounds.size, 2);
  console.log(`The report passed in Chromium ${browser.version()}`);
} finally {
  await browser.close();
}
