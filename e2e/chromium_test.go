//go:build unix && browser

package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
)

// tab is a page in headless Chromium.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// open starts a browser that can reach nothing but loopback. An error that the page does not catch fails the test.
func open(t *testing.T, address string) tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.NoSandbox, chromedp.Flag("mute-audio", true), chromedp.Flag("disable-gpu", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	p := tab{t, ctx}
	t.Cleanup(func() {
		if uncaught, _ := chromedp.Run(ctx, chromedp.Evaluate[[]string]("window.uncaught")); len(uncaught) > 0 {
			t.Errorf("the page did not catch: %q", uncaught)
		}
		if t.Failed() {
			p.shoot("failure")
		}
		closeTab()
		stopBrowser()
		stop()
	})
	p.do(chromedp.EmulateViewport(1440, 900), chromedp.Navigate(address))
	evaluate[bool](p, helpers)
	return p
}

// helpers gives the page $, and marks, which reads the cells of the marked frame that a video or an image shows.
const helpers = `
	window.uncaught = [];
	addEventListener('error', event => uncaught.push(event.message));
	addEventListener('unhandledrejection', event => uncaught.push(String(event.reason)));
	window.$ = query => document.querySelector(query);
	window.marks = picture => {
		const pen = new OffscreenCanvas(240, 240).getContext('2d');
		pen.drawImage(picture, 0, 0, 240, 240);
		const row = pen.getImageData(0, 10, 240, 1).data;
		return Array.from({length: 24}, (_, cell) => row[4 * (10 * cell + 5) + 1]);
	};
	true`

func markOf(cells []int) testmedia.Mark {
	levels := make([]byte, len(cells))
	for i, cell := range cells {
		levels[i] = byte(cell)
	}
	return testmedia.Decode(levels)
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

func evaluate[T any](p tab, script string) T {
	p.t.Helper()
	return testkit.Must(chromedp.Run(p.ctx, chromedp.Evaluate[T](script)))(p.t)
}

func (p tab) until(condition string) {
	p.t.Helper()
	testkit.Eventually(p.t, condition, func() bool { return evaluate[bool](p, "Boolean("+condition+")") })
}

func (p tab) says(query, text string) {
	p.t.Helper()
	p.until(fmt.Sprintf("$(%q)?.checkVisibility() && $(%[1]q).textContent.includes(%q)", query, text))
}

// click presses the mouse at some fractions of the way across and down an element.
func (p tab) click(query string, x, y float64) {
	p.t.Helper()
	var at []float64
	testkit.Eventually(p.t, query+" is there", func() bool {
		at = evaluate[[]float64](p, fmt.Sprintf("[...$(%q)?.getClientRects() ?? []].flatMap(box => [box.x + %v * box.width, box.y + %v * box.height])", query, x, y))
		return len(at) > 0
	})
	p.do(chromedp.MouseClickXY(at[0], at[1]))
}

func (p tab) press(keys string, held ...chromedp.Modifier) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(held...)))
}

// shoot saves a screenshot, if CASKFILM_SCREENSHOTS names a folder for them.
func (p tab) shoot(name string) {
	if dir := os.Getenv("CASKFILM_SCREENSHOTS"); dir != "" {
		picture, _ := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		testkit.Write(p.t, filepath.Join(dir, name+".png"), string(picture))
	}
}
