package main

import (
	"github.com/spf13/cobra"

	"github.com/passlens/passlens/static"
	"github.com/passlens/passlens/web"
)

func siteCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "site DIR",
		Short: "Write the explorer as static files",
		Long:  "Writes the whole explorer into DIR. Any file server can serve it, from any path.",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			site, err := builtSite()
			if err != nil {
				return err
			}
			return site.Export(args[0])
		},
	}
}

func builtSite() (*web.Site, error) {
	built, err := static.Built()
	if err != nil {
		return nil, err
	}
	site, err := web.NewSite(built)
	if err != nil {
		return nil, err
	}
	return site, site.AddClang(static.Clang())
}
