// Package web shows runs as pages: one self-contained file from [Report], or live
// from [Serve]. Both fill the same templates from the store.
//
// A run's page is made whole on the server, charts and strips too, and the report
// has no script at all. A live page fetches itself again when it may have changed.
// Battles are replayed on the server from [sim.Replay]: the browser asks for the
// frame at a tick, and only draws it.
//
// Whatever users wrote reaches a page through html/template or textContent. No
// style or script is inline in a served page, and the report's one style sheet is
// named by its hash, so the content security policy allows nothing else.
package web

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/runs"
)

var (
	//go:embed assets
	assets embed.FS
	//go:embed assets/style.css
	styleSheet string
	//go:embed templates
	templateFiles embed.FS
)

// templates are parsed on first use, so that other commands start no slower.
var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"count":         text.Count[int],
		"count64":       text.Count[int64],
		"rough":         rough,
		"seconds":       text.Seconds,
		"line":          text.Line,
		"lines":         text.Block,
		"score":         func(score float64) string { return fmt.Sprintf("%.1f", score) },
		"signed":        func(gain float64) string { return strings.Replace(fmt.Sprintf("%+.1f", gain), "-", "−", 1) },
		"place":         report.Place,
		"change":        diffClass,
		"figure":        func(score runs.Score) string { return strings.Replace(report.Figure(score), "~", "≈ ", 1) },
		"margin":        report.Margin,
		"basis":         report.Basis,
		"overOpponents": report.OverOpponents,
	}).ParseFS(templateFiles, "templates/*.html"))
})

func rough(count int64) string {
	if count < 1000 {
		return text.Count(count)
	}
	return text.Rough(float64(count))
}

// A head is what the top of every page needs.
type head struct {
	Title string
	// Served is false in a report, which has its Style and Policy inside, and no links.
	Served bool
	Style  template.CSS
	Policy string
	// Changing makes a served page fetch itself again. Otherwise it does so once its
	// run's Version is another.
	Changing bool
	Version  string
	// Written is when a report was.
	Written string
}

// reportPolicy takes the hash of the style sheet.
const reportPolicy = "default-src 'none'; style-src 'sha256-%s'; img-src data:; base-uri 'none'; form-action 'none'"

// Report writes a run's page as one file, or that of the newest run for id 0.
func Report(ctx context.Context, out io.Writer, store *runs.Store, runID int64) error {
	const samplingTime = 3 * time.Second
	page, err := loadRunPage(ctx, store, runID, 0, newSamplers(samplingTime))
	if err != nil {
		return err
	}
	page.selfContain()
	return templates().ExecuteTemplate(out, "run.html", page)
}

// selfContain puts into a report what a served page would fetch.
func (h *head) selfContain() {
	// A browser hashes the style after it has turned each line end into a line feed.
	style := strings.ReplaceAll(styleSheet, "\r\n", "\n")
	hash := sha256.Sum256([]byte(style))
	h.Style, h.Written = template.CSS(style), time.Now().UTC().Format(time.DateTime)
	h.Policy = fmt.Sprintf(reportPolicy, base64.StdEncoding.EncodeToString(hash[:]))
}
