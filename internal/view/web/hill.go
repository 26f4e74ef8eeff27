package web

import (
	"context"
	"io"
	"net"
	"net/http"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/runs"
)

// A hillPage shows a standing hill. It has no warrior's source, which is its author's to publish.
type hillPage struct {
	head
	runs.Hill
	Setup       contest
	Description string
	Rows        []hillRow
	// Crossed counts the leaders whose pairs are shown.
	Crossed int
}

type hillRow struct {
	runs.Member
	// Won, Tied and Lost are in percent of its battles.
	Won, Tied, Lost float64
	// Against has a tally for each of the leaders, in their order, if it is one of them.
	Against []hillCell
}

type hillCell struct {
	Opponent string
	fitness.Tally
}

// Class is the pair's result, as the style sheet knows it.
func (c hillCell) Class() string { return [...]string{"lost", "drawn", "won"}[c.Points()] }

func loadHillPage(ctx context.Context, store *runs.HillStore, title string) (hillPage, error) {
	const mostCrossed = 50
	hill, err := store.Read(ctx)
	if err != nil {
		return hillPage{}, err
	}
	page := hillPage{
		head: head{Title: title}, Hill: hill, Setup: describeContest(runs.Run{Config: hill.Config}),
		Description: report.DescribeHill(hill), Crossed: min(len(hill.Members), mostCrossed),
	}
	tallies := map[[2]int64]fitness.Tally{}
	for _, pair := range hill.Pairs {
		tallies[[2]int64{pair.A, pair.B}], tallies[[2]int64{pair.B, pair.A}] = pair.Tally, pair.Tally.Reversed()
	}
	for i, member := range hill.Members {
		row, share := hillRow{Member: member}, 100/float64(max(len(hill.Members)-1, 1))
		for k, opponent := range hill.Members {
			tally := tallies[[2]int64{member.ID, opponent.ID}]
			each := share / float64(max(tally.Battles(), 1))
			row.Won += each * float64(tally.Wins)
			row.Tied += each * float64(tally.Ties)
			row.Lost += each * float64(tally.Losses)
			if max(i, k) < page.Crossed {
				row.Against = append(row.Against, hillCell{opponent.Name, tally})
			}
		}
		page.Rows = append(page.Rows, row)
	}
	return page, nil
}

// ReportHill writes a standing hill's page as one file.
func ReportHill(ctx context.Context, out io.Writer, store *runs.HillStore, title string) error {
	page, err := loadHillPage(ctx, store, title)
	if err != nil {
		return err
	}
	page.selfContain()
	return templates().ExecuteTemplate(out, "hill.html", page)
}

// ServeHill is like [Serve], but has only the page of a standing hill.
func ServeHill(ctx context.Context, listener net.Listener, name string, store *runs.HillStore, title string) error {
	routes := http.NewServeMux()
	routes.Handle("GET /{$}", page("hill.html", func(r *http.Request) (any, error) {
		page, err := loadHillPage(r.Context(), store, title)
		page.Served, page.Changing = true, true
		return page, err
	}))
	return serve(ctx, listener, guard(routes, name))
}
