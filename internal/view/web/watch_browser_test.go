package web

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/evolve/evolve/internal/setup/collection"
	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/sim"
)

func TestWatchingInABrowser(t *testing.T) {
	t.Parallel()
	shared := newBrowser(t)
	for name, test := range map[string]func(*testing.T, browser){
		"an edit in Redcode": testRedcodeEdit, "an edit in koth": testKothEdit, "a restart": testRestart,
		"breakpoints in Redcode": testRedcodeBreakpoints, "breakpoints in vm42": testVM42Breakpoints,
		"the source": testSource, "the controls": testControls, "an early death in a melee": testEarlyDeath,
	} {
		t.Run(name, func(t *testing.T) {
			b := browser{t, shared.ctx}
			defer b.do(chromedp.Navigate("about:blank")) // before its server stops
			test(t, b)
		})
	}
}

// A folder has the files a.red and b.red.
type folder struct {
	t    *testing.T
	path string
}

func newFolder(t *testing.T, a, b string) folder {
	f := folder{t, t.TempDir()}
	f.save("a.red", a)
	f.save("b.red", b)
	return f
}

// save replaces a file whole, so that no test depends on when it is read. "|" parts the lines.
func (f folder) save(name, text string) {
	draft := filepath.Join(f.path, "draft")
	check(f.t, os.WriteFile(draft, []byte(strings.ReplaceAll(text, "|", "\n")), 0o666))
	check(f.t, os.Rename(draft, filepath.Join(f.path, name)))
}

// watch is evolve watch -browser a.red b.red.
func (f folder) watch(rules string) http.Handler {
	game, err := games.Spec{Rules: rules}.Open()
	check(f.t, err)
	loader := collection.Loader{Game: game, Notice: func(string) {}}
	loaded, _, err := loader.Load([]string{filepath.Join(f.path, "a.red"), filepath.Join(f.path, "b.red")})
	check(f.t, err)
	files, err := playback.WatchFiles(game, sim.Use{}, loaded)
	check(f.t, err)
	return newWatchHandler(files, "")
}

// saveAndSee waits for the verdict that an edit leads to, and logs how long that took.
func (b browser) saveAndSee(f folder, name, text, verdict string) {
	b.t.Helper()
	began := time.Now()
	f.save(name, text)
	b.awaitText("#verdict", verdict)
	b.t.Logf("%q came %v after the save", verdict, time.Since(began).Round(time.Millisecond))
}

func (b browser) awaitTick(tick int) {
	b.t.Helper()
	b.await(fmt.Sprintf(`$("#player")?.dataset.tick === "%d"`, tick))
}

func testRedcodeEdit(t *testing.T, b browser) {
	f := newFolder(t, sitter, sniper)
	b.do(chromedp.Navigate(serveForTest(t, f.watch("nano")) + "/replay?offset=10&tick=4&break=loop"))
	b.awaitText("#verdict", "b.red wins in cycle 5")
	b.activate("#tab1")
	b.activate(`#source1 [data-line="3"] button`)
	b.awaitText("#breakpoints", "b.red line 3 runs")

	// The loop moves out of the bomb's way.
	b.saveAndSee(f, "a.red", "jmp loop|dat 0|loop jmp loop", "A tie in cycle 800")
	b.awaitText("header", "offset 10, moving first · a tie")
	b.awaitTick(4)

	f.save("b.red", "nop 0|nop 0|fire mov bomb, nowhere|jmp 0|bomb dat 7, 7")
	b.awaitText("#faults", "b.red:3")
	b.await(`$('#source1 [data-line="3"] .fault')?.checkVisibility() && $("#source1 .fault").textContent.includes("nowhere")`)

	// The breakpoint moves with its line, though that has changed too. The battle is now too short for the tick.
	b.saveAndSee(f, "b.red", "; aimed anew|fire mov bomb, -8|jmp 0|bomb dat 7, 7", "b.red wins in cycle 2")
	b.await(`!$("#faults") && $('#source1 [data-line="2"] [aria-pressed=true]') && $('#source0 [data-line="3"] [aria-pressed=true]')`)
	b.awaitTick(2)
	b.saveAndSee(f, "a.red", "jmp 0", "A tie")
	b.awaitTick(4)
	b.await(`$("#breakpoints .broken") && decodeURIComponent(location.search).includes("tick=4&speed=30&break=1:loop&break=2:2")`)
}

func testKothEdit(t *testing.T, b browser) {
	// Only from offset 20 does its shot hit the first cell, and start 37 means offset 23 once a.red has four lines.
	f := newFolder(t, "jmp 0 0", "mov 9 #-20|jmp 0 0")
	b.do(chromedp.Navigate(serveForTest(t, f.watch("koth")) + "/replay?start=37"))
	b.awaitText("#verdict", "b.red wins in cycle 1")
	b.await(`location.search.startsWith("?offset=20&moving=second&")`)

	f.save("a.red", "jmp 0 0|dat 0 0|dat 0 0|dat 0 0")
	b.await(`$("#source0").children.length === 4 && $("header").textContent.includes("offset 20, moving second · a loss")`)
	b.saveAndSee(f, "b.red", "mov 9 #-19|jmp 0 0", "A tie")
	b.saveAndSee(f, "a.red", "jmp 1 0|jmp 0 0", "b.red wins in cycle 2")
	b.awaitText("header", "offset 20, moving second")

	f.save("a.red", "jmp 0 0"+strings.Repeat("|dat 0 0", 29))
	b.awaitText("#moved", "offset 20 is out of range: these warriors allow 31 to")
	f.save("a.red", "jmp 0 0")
	b.await(`!$("#moved") && $("header").textContent.includes("offset 20, moving second")`)
}

func testRestart(t *testing.T, b browser) {
	f := newFolder(t, sitter, sniper)
	// The socket stays, since another test might take a port that was let go.
	var server atomic.Pointer[http.Handler]
	server.Store(new(f.watch("nano")))
	address := serveForTest(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if running := server.Load(); running != nil { // an empty answer is no JSON
			(*running).ServeHTTP(w, r)
		}
	}))
	b.do(chromedp.Navigate(address + "/replay?offset=10&tick=3&break-death=any"))
	b.awaitText("#verdict", "b.red wins in cycle 5")

	server.Store(nil)
	b.awaitText("#connection", "not answering")
	f.save("b.red", "nop 0|nop 0|nop 0|dat 0")
	server.Store(new(f.watch("nano")))
	b.await(`$("#verdict").textContent === "a.red wins in cycle 4" && $("#outcome").textContent.includes("a win") && !$("#source1").textContent.includes("fire")`)
	b.awaitTick(3)
	b.press("c")
	b.awaitText("#stopped", "process 2 of b.red died on DAT")
}

// loggedCycles are those of the lines of battle -log that match a pattern.
func loggedCycles(t *testing.T, rules games.Spec, start int, pattern string, texts ...string) (cycles []int) {
	t.Helper()
	game, err := rules.Open()
	check(t, err)
	_, lineUp := battleHandler(t, rules, texts...)
	var warriors []playback.Warrior
	for side, program := range lineUp.Sides(start) {
		source := sim.Source{Text: strings.ReplaceAll(texts[side], "|", "\n")}
		warriors = append(warriors, playback.NewWarrior(game, string(rune('a'+side)), program, source, sim.Use{}))
	}
	var log strings.Builder
	replay := lineUp.Replay(start)
	_, err = terminal.Trace(t.Context(), &log, playback.NewNarrator(warriors, replay), replay, terminal.Ticks{Last: 1 << 30})
	check(t, err)
	for _, match := range regexp.MustCompile(`(?m)^ *(\d+) .*`+pattern).FindAllStringSubmatch(log.String(), -1) {
		cycle, _ := strconv.Atoi(match[1])
		cycles = append(cycles, cycle)
	}
	if cycles = slices.Compact(cycles); len(cycles) < 2 {
		t.Fatalf("the log has %s in the cycles %v, which is too few to prove anything", pattern, cycles)
	}
	return cycles
}

func (b browser) awaitStop(tick int, text string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`$("#player").dataset.tick === "%d" && $("#stopped").textContent.includes(%q) && $("#play").textContent === "Play"`, tick, text))
}

// stopTwiceAndGoBack wants just one breakpoint set, and then clears it.
func (b browser) stopTwiceAndGoBack(cycles []int, text string) {
	b.t.Helper()
	b.await(`$("#breakpoints").children.length === 1`)
	b.press("r")
	b.awaitTick(0)
	b.press("c")
	b.awaitStop(cycles[0], text)
	b.activate("#play") // breakpoints hold in play too
	b.awaitStop(cycles[1], text)
	b.activate("#run-back")
	b.awaitStop(cycles[0], text)
	b.activate("#run-back")
	b.awaitStop(cycles[0], "No breakpoint was hit before this")
	b.activate("#breakpoints button")
	b.await(`$("#breakpoints").children.length === 0`)
}

func testRedcodeBreakpoints(t *testing.T, b browser) {
	// It copies its loop to 20, and runs it there. Each round counts in 30, and starts a process that dies.
	const booter = "mov count, 20|mov shed, 20|mov back, 20|jmp 17|count add #1, 10|shed spl 20|back jmp -2"
	const idler, start = "jmp 0", 100
	rules := games.Spec{Rules: "tiny", Machine: "cycles = 100"}
	logged := func(pattern string) []int { return loggedCycles(t, rules, start, pattern, booter, idler) }
	handler, _ := battleHandler(t, rules, booter, idler)
	b.do(chromedp.Navigate(fmt.Sprint(serveForTest(t, handler), "/replay?start=", start)))
	b.awaitText("#verdict", "A tie")

	b.activate(`#source0 [data-line="6"] button`)
	b.stopTwiceAndGoBack(logged("line 6, shed"), "a ran SPL.B $20, $0 at 21 (line 6, shed)")

	b.press("d")
	b.stopTwiceAndGoBack(logged("died$"), "of a died on DAT")

	b.run(`place.value = "22"`)
	b.activate("#break-run")
	b.stopTwiceAndGoBack(logged(` 22  JMP`), "at 22")

	writes := logged("wrote 30$")
	b.run(`place.value = "30"`)
	b.activate("#break-write")
	b.stopTwiceAndGoBack(writes, "a wrote to 30, with ADD")
	b.await(`$("#source0 .stopped").textContent.startsWith("count")`)

	// That stop pinned the cell. From the end, its writes come in turn.
	b.press("e")
	b.awaitTick(100)
	for back := 1; back <= 3; back++ {
		b.activate("#last-write")
		b.awaitStop(writes[len(writes)-back], "a wrote to 30")
	}
	b.run(`place.value = "500"`)
	b.activate("#last-write")
	b.awaitText("#stopped", "Nothing wrote to that cell before this")
}

func testVM42Breakpoints(t *testing.T, b browser) {
	const forker = `.name "x"|.comment ""|ld %0, r2|fork %:child|wait: zjmp %:wait|child: live %-1|mark: st r1, 100|st r1, 97|zjmp %0`
	logged := func(pattern string) []int { return loggedCycles(t, games.Spec{Rules: "vm42"}, 0, pattern, forker) }
	handler, _ := battleHandler(t, games.Spec{Rules: "vm42"}, forker)
	b.do(chromedp.Navigate(serveForTest(t, handler) + "/replay?speed=10000&break=1:5"))
	b.awaitText("#side0", "player 1;")
	b.stopTwiceAndGoBack(logged("line 5, wait *$"), "a ran zjmp")

	b.run(`place.value = "0x79"`)
	b.activate("#break-write")
	b.stopTwiceAndGoBack(logged("wrote.*0x0079"), "a wrote to 0x0079")

	b.press("d")
	b.stopTwiceAndGoBack(logged("died at a check$"), "of a died on zjmp")
}

func testSource(t *testing.T, b browser) {
	long := strings.Repeat("; a remark|", 200) + sniper
	handler, _ := battleHandler(t, games.Spec{Rules: "nano"}, sitter, long)
	b.do(chromedp.Navigate(serveForTest(t, handler) + "/replay?offset=10"))
	b.awaitText("#verdict", "b wins")
	b.activate("#deaths li:nth-child(2) button")
	b.await(`(([line, source, board]) => line && line.top >= source.top && line.bottom <= source.bottom && line.height > 0 && source.left > board.right && source.top < board.bottom)(
		["#source1 .chosen", "#source1", "#board"].map((selector) => $(selector)?.getBoundingClientRect()))`)

	// The arrows go from the chosen line to the next instruction, and Space sets a breakpoint there.
	b.run(`source1.focus()`)
	b.press(kb.ArrowDown + kb.ArrowDown + " ")
	b.awaitText("#breakpoints", "b line 204 runs")
	b.awaitStyledAndFitting()
}

func testControls(t *testing.T, b browser) {
	b.do(chromedp.Navigate(serveSniping(t) + "&break=fire"))
	b.awaitText("#verdict", "b wins")
	b.run(`step.focus()`)
	b.press(" ")
	b.await(`$("#player").dataset.tick === "1" && $("#play").textContent === "Play"`)

	b.run(`number.focus()`)
	b.press("2e1")
	b.await(`$("#number").validity.customError`)
	b.run(`number.select(); moving.value = "second"`)
	b.press("20" + kb.Enter)
	b.await(`$("header").textContent.includes("offset 20, moving second") && $("#breakpoints").textContent === "fire runs"`)
}

func testEarlyDeath(t *testing.T, b browser) {
	const sides = 12
	handler, _ := battleHandler(t, games.Spec{Rules: "94nop", Machine: fmt.Sprint("cycles = 50\nplayers = ", sides)},
		append([]string{"nop 0|dat 0"}, slices.Repeat([]string{"jmp 0"}, sides-1)...)...)
	b.do(chromedp.Navigate(serveForTest(t, handler) + "/replay?tick=50"))
	b.awaitText("#outcome", "a loss at tick 2, in a battle that ends at 50")
	b.awaitText("#side0", "died in cycle 2, at address 1")

	// Every side's name has WCAG's contrast, on the darkest ground that it has in light and the lightest in dark.
	b.run(`window.luminance = (colour) => colour.match(/[\d.]+/g).slice(0, 3).map((c) => c / 255)
		.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)).reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05)`)
	for scheme, ground := range map[string]string{"light": "rgb(204, 217, 244)", "dark": "rgb(43, 61, 84)"} {
		b.run(fmt.Sprintf(`document.documentElement.style.colorScheme = %q`, scheme))
		b.await(fmt.Sprintf(`[...document.querySelectorAll(".side b")].every((name) => {
			const ratio = luminance(getComputedStyle(name).color) / luminance(%q); return Math.max(ratio, 1 / ratio) >= 4.5 })`, ground))
	}
}
