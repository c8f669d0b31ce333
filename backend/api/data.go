package api

import (
	"context"
	"errors"
	"io"
	"os"

	"turnout/backend/download"
	"turnout/backend/fault"
	"turnout/backend/store"
)

// DataFolder describes the data folder.
type DataFolder struct {
	Folder string `json:"folder"`
	store.Contents
	Copies []store.Copy `json:"copies" nullable:"false" doc:"The copies of the database that were made before each migration and each restore"`
}

// StorageStatus says whether work can be stored safely.
type StorageStatus struct {
	Message string `json:"message" doc:"What is wrong with the disk or the database. Empty if nothing is"`
}

// Restored says where the data that a backup replaced is kept.
type Restored struct {
	Kept string `json:"kept"`
}

func (s *Server) dataRoutes() {
	Handle(s, "GET /api/data", "Describe the data folder", func(ctx context.Context, _ *nothing) (DataFolder, error) {
		contents, err := s.Store.Contents(ctx)
		copies, copiesErr := s.Store.Copies()
		return DataFolder{s.Store.Folder(), contents, copies}, errors.Join(err, copiesErr)
	})
	Handle(s, "GET /api/trouble", "Say whether the disk or the database is failing",
		func(context.Context, *nothing) (found StorageStatus, _ error) {
			if trouble := s.Store.Trouble(); trouble != nil {
				found.Message = trouble.Error()
			}
			return found, nil
		})
	Handle(s, "GET /api/interrupted", "List the work that stopped when Turnout closed",
		func(ctx context.Context, _ *nothing) (store.Interrupted, error) {
			return s.Store.Interrupted(ctx)
		})

	handleDownload(s, "/api/backup", "a backup", func(context.Context, *nothing) (*download.File, error) {
		return &download.File{
			Name: store.BackupName(), MediaType: "application/vnd.sqlite3", Write: s.writeBackup, SaveAs: s.Store.Backup,
		}, nil
	})
	handleUpload(s, "POST /api/restore", "Put a backup in place of the data",
		func(ctx context.Context, in *StreamedFile) (Restored, error) {
			kept, err := s.restoreUpload(ctx, in)
			return Restored{kept}, err
		})
	Handle(s, "POST /api/copies/{name}/restore", "Put a kept copy in place of the data",
		func(ctx context.Context, in *byName) (Restored, error) {
			path, err := s.Store.CopyPath(in.Name)
			if err != nil {
				return Restored{}, err
			}
			kept, err := s.Store.Restore(ctx, path)
			return Restored{kept}, err
		})
	handleAction(s, "DELETE /api/copies/{name}", "Delete a kept copy", func(_ context.Context, in *byName) error {
		return s.Store.DeleteCopy(in.Name)
	})
}

// withTempFile calls use with a temporary path, because SQLite reads and writes files and not streams.
func withTempFile(use func(path string) error) error {
	file, err := download.NewUnfinished(os.TempDir())
	if download.IsDiskFull(err) {
		return fault.New(fault.Failed, "a backup passes through %s, which has no room. %s", os.TempDir(), store.OnAnotherDisk)
	}
	if err != nil {
		return err
	}
	defer file.Remove()
	return use(file.Path)
}

func (s *Server) writeBackup(ctx context.Context, w io.Writer) error {
	return withTempFile(func(path string) error {
		if err := s.Store.Backup(ctx, path); err != nil {
			return err
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		_, err = io.Copy(w, file)
		return errors.Join(err, file.Close())
	})
}

func (s *Server) restoreUpload(ctx context.Context, upload *StreamedFile) (kept string, err error) {
	err = withTempFile(func(path string) error {
		err := download.Save(path, func(w io.Writer) error {
			_, err := io.Copy(w, upload.body)
			return err
		})
		if err == nil {
			kept, err = s.Store.Restore(ctx, path)
		}
		return err
	})
	return kept, err
}
