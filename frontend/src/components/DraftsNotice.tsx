import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { documentsQuery } from "@/api/app";
import { buttonStyle } from "@/components/ui/Button";
import { Notice } from "@/components/ui/Notice";

/** Warns of each shared document whose latest edit has a fault, because runs then use an older version. */
export function DraftsNotice() {
  const drafts = useQuery(documentsQuery).data?.filter(({ draft }) => draft) ?? [];
  return drafts.map(({ path: file }) => (
    <Notice
      key={file}
      tone="warn"
      title={`Your latest edit of ${file} has a fault`}
      actions={
        <Link to="/pipelines/library/$file" params={{ file }} className={buttonStyle()}>
          Mend it
        </Link>
      }
    >
      Until it is mended, runs use its last sound version.
    </Notice>
  ));
}
