package app

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"turnout/backend/fault"
)

func studyCommand() *cobra.Command { return &cobra.Command{Use: "study", Hidden: true} }

// importStudy merges a file whose format starts with "turnout.study".
func (p *parts) importStudy(context.Context, io.Reader) error {
	return fault.New(fault.Invalid, "this build cannot import studies")
}
