package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/evolve/evolve/internal/testkit"
)

// A browser is a tab of a headless Chromium.
type browser struct {
	t   *testing.T
	ctx context.Context
}

// newBrowser fails the test, at its end, for anything that a page wrote to the console.
func newBrowser(t *testing.T) browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		testkit.Missing(t, "chromium")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1200, 900), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, quit := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...) // the cleanup below needs it
	t.Cleanup(quit)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)

	b, messages := browser{t, ctx}, chromedp.Console(ctx)
	t.Cleanup(func() {
		b.do(chromedp.Evaluate[chromedp.Void](`console.log("the end")`))
		for message, err := range messages {
			if check(t, err); message.Text == "the end" {
				break
			}
			t.Errorf("the console says: %s", message)
		}
	})
	return b
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	for i, step := range steps {
		ctx, cancel := context.WithTimeout(b.ctx, time.Minute)
		err := chromedp.Do(ctx, step)
		if cancel(); err != nil {
			b.t.Fatalf("step %d: %v", i+1, err)
		}
	}
}

// await waits for a JavaScript condition, in which $ is querySelector.
func (b browser) await(condition string) {
	b.t.Helper()
	expression := fmt.Sprintf("(($) => Boolean(%s))((selector) => document.querySelector(selector))", condition)
	ctx, cancel := context.WithTimeout(b.ctx, time.Minute)
	defer cancel()
	// It asks again after an error too, since the page may be loading.
	var fault error
	for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool](expression))
		if holds && err == nil {
			return
		} else if ctx.Err() == nil {
			fault = err
		}
	}
	b.t.Fatalf("%s never held (the last error was %v)", condition, fault)
}

// press types keys into whatever has the focus.
func (b browser) press(keys string, options ...chromedp.KeyOption) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys, options...))
}

func (b browser) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// activate clicks an element from the page itself. A pointer may miss one that a redraw moves.
func (b browser) activate(selector string) {
	b.t.Helper()
	b.await(fmt.Sprintf("$(%q)?.checkVisibility()", selector))
	b.run(fmt.Sprintf("document.querySelector(%q).click()", selector))
}

func (b browser) run(script string) {
	b.t.Helper()
	b.do(chromedp.Evaluate[chromedp.Void](script))
}

// awaitText waits for an element to hold some text.
func (b browser) awaitText(selector, text string) {
	b.t.Helper()
	b.await(fmt.Sprintf("$(%q)?.textContent.includes(%q)", selector, text))
}

// awaitStyledAndFitting also checks that nothing sticks out of a phone's screen.
func (b browser) awaitStyledAndFitting() {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(360, 700))
	b.await(`getComputedStyle($("main")).display === "grid" && document.documentElement.scrollWidth <= innerWidth`)
	b.do(chromedp.EmulateViewport(1200, 900))
	b.await(`innerWidth === 1200`)
}
