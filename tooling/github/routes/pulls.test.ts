import { expect } from "vitest";
import type { Json } from "../answer.ts";
import { APP, colleague, numbered, openPull, outsider, test } from "../fixture.ts";

test("follow their branch, and merge only at the head that was named", async ({ github, call }) => {
  const { head } = await openPull(github);
  expect(
    (await call("POST ~/pulls", { title: "Again", head: "fix/a", base: "main" })).data.errors[0].message,
  ).toContain("already exists");
  const sha = await github.commit(APP, "fix/a", { "b.bin": Uint8Array.of(0, 255), "c.txt": "c\n" });
  await github.commit(APP, "main", { "a.txt": numbered({ 15: "fifteen" }) });
  expect((await call("GET ~/pulls?head=octo:fix/a")).data).toMatchObject([{ head: { sha } }]);
  expect((await call("GET ~/pulls/1")).data).toMatchObject({
    commits: 2,
    changed_files: 3,
    mergeable: true,
  });
  const patches = (await call("GET ~/pulls/1/files")).data.map((file: Json) => file.patch);
  expect(patches).toEqual([expect.stringContaining("-line 5\n+five"), undefined, "@@ -0,0 +1 @@\n+c"]);
  expect((await call("PATCH ~/pulls/1", { title: "Better" })).data.title).toBe("Better");
  expect((await call("POST ~/pulls/1/requested_reviewers", { reviewers: ["colleague"] })).status).toBe(422);
  expect(
    (await call("POST ~/pulls/1/requested_reviewers", { reviewers: ["octo"] })).data.requested_reviewers,
  ).toHaveLength(1);
  expect(
    (await call("DELETE ~/pulls/1/requested_reviewers", { reviewers: ["octo"] })).data.requested_reviewers,
  ).toEqual([]);
  expect((await call("PUT ~/pulls/1/merge", { sha: head.sha })).status).toBe(409);
  expect((await call("PUT ~/pulls/1/merge", { sha })).data.merged).toBe(true);
  expect((await call("PUT ~/pulls/1/merge", { sha })).status).toBe(405);
  expect((await call("GET ~/pulls/1")).data).toMatchObject({
    state: "closed",
    merged: true,
    changed_files: 3,
  });
  const merged = await call("GET ~/contents/a.txt");
  expect(atob(merged.data.content)).toBe(numbered({ 5: "five", 15: "fifteen", 25: "twenty-five" }));
});

test("come from forks, take updates from their base, and can conflict", async ({ github, call }) => {
  for (const _ of [1, 2]) expect((await call("POST ~/forks", {}, outsider)).status).toBe(202);
  await github.commit("outsider/app", "idea", { "README.md": "Mine\n" });
  const opened = await call("POST ~/pulls", { title: "Idea", head: "outsider:idea", base: "main" }, outsider);
  expect(opened.data.head.repo.full_name).toBe("outsider/app");
  await github.commit(APP, "main", { "new.txt": "new\n" });
  expect(
    (await call("PUT ~/pulls/1/update-branch", { expected_head_sha: opened.data.head.sha })).status,
  ).toBe(202);
  expect((await call("GET /repos/outsider/app/contents/new.txt?ref=idea")).status).toBe(200);
  await github.commit(APP, "main", { "README.md": "Ours\n" });
  expect((await call("GET ~/pulls/1")).data).toMatchObject({ mergeable: false, mergeable_state: "dirty" });
});

test("list more files than a comparison does", async ({ github, call }) => {
  await github.commit(
    APP,
    "big",
    Object.fromEntries(Array.from({ length: 310 }, (_, n) => [`f${n}`, `${n}\n`])),
  );
  expect((await call("POST ~/pulls", { title: "Big", head: "big", base: "main" })).data.changed_files).toBe(
    310,
  );
  expect((await call("GET ~/pulls/1/files?per_page=100&page=4")).data).toHaveLength(10);
  expect((await call("GET ~/compare/main...big")).data.files).toHaveLength(300);
});

test("take comments inside the diff, as threads that resolve and go out of date", async ({
  github,
  call,
}) => {
  await openPull(github);
  const review = (...places: Json[]) =>
    call("POST ~/pulls/1/reviews", {
      event: "COMMENT",
      body: "See",
      comments: places.map((place) => ({ path: "a.txt", body: "Why?", ...place })),
    });
  for (const bad of [{ line: 15 }, { start_line: 5, line: 25 }, { start_line: 5, line: 5 }]) {
    expect((await review({ line: 5 }, bad)).status).toBe(422);
  }
  expect((await call("POST ~/pulls/1/reviews", { event: "APPROVE" }, colleague)).status).toBe(422);
  expect((await review({ start_line: 4, line: 5 }, { line: 25, side: "LEFT" })).status).toBe(200);
  const [{ id }] = (await call("GET ~/pulls/1/comments")).data;
  expect((await call(`POST ~/pulls/1/comments/${id}/replies`, { body: "So" })).data).toMatchObject({
    in_reply_to_id: id,
    line: 5,
    start_line: 4,
  });
  expect((await call("GET ~/pulls/1/reviews")).data).toHaveLength(2);

  await github.commit(APP, "fix/a", { "a.txt": numbered({ 5: "5", 25: "twenty-five" }) });
  expect((await call("GET ~/pulls/1/comments")).data[0]).toMatchObject({ line: null, original_line: 5 });
  const query = `query($after: String) { repository(owner: "octo", name: "app") { pullRequest(number: 1) {
    reviewThreads(first: 1, after: $after) { pageInfo { endCursor hasNextPage }
      nodes { id isResolved isOutdated comments(first: 9) { nodes { databaseId fullDatabaseId } } } } } } }`;
  const threads = async (after?: string) =>
    (await call("POST /graphql", { query, variables: { after } })).data.data.repository.pullRequest
      .reviewThreads;
  const {
    nodes: [thread],
    pageInfo,
  } = await threads();
  expect(thread).toMatchObject({
    isOutdated: true,
    comments: { nodes: [{ databaseId: id, fullDatabaseId: `${id}` }, {}] },
  });
  expect(await threads(pageInfo.endCursor)).toMatchObject({
    nodes: [{ isOutdated: false }],
    pageInfo: { hasNextPage: false },
  });
  for (const [verb, isResolved] of [
    ["resolve", true],
    ["unresolve", false],
  ] as const) {
    await call("POST /graphql", {
      query: `mutation { ${verb}ReviewThread(input: {threadId: "${thread.id}"}) { thread { id } } }`,
    });
    expect((await threads()).nodes[0].isResolved).toBe(isResolved);
  }
  expect((await call("POST /graphql", { query: "{ nonsense }" })).data.errors[0].message).toContain(
    "nonsense",
  );
});

test("change draft state through GraphQL", async ({ github, call }) => {
  const { node_id } = await openPull(github);
  const draftAfter = async (name: string) => {
    const query = `mutation { ${name}(input: {pullRequestId: "${node_id}"}) { pullRequest { id } } }`;
    await call("POST /graphql", { query });
    return (await call("GET ~/pulls/1")).data.draft;
  };
  expect(await draftAfter("convertPullRequestToDraft")).toBe(true);
  expect(await draftAfter("markPullRequestReadyForReview")).toBe(false);
});
