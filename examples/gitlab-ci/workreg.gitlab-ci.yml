# Keeps a comment and the commit status "workreg" on each open merge request.
#
# Set these CI/CD variables. Protect the last three, so that no merge request's pipeline receives them.
#   WORKREG_SOURCE      where pip finds the client, as in git+URL@COMMIT#subdirectory=clients
#   WORKREG_CI_PROFILE  of type File: the ci.json that `workreg-server issue ORG ci --out ci.json` writes
#   WORKREG_CI_CREDS    of type File: the ci.creds beside it
#   GITLAB_TOKEN        a project access token with the scope api and the role Developer
#
# The job runs only on the default branch. Add a pipeline schedule for that branch, and a webhook for
# merge request events that calls its pipeline trigger.
workreg-sync:
  image: python:3.13
  stage: test
  needs: []
  inherit:
    default: false
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  resource_group: workreg-sync
  variables:
    GIT_DEPTH: "0"
    # Remove --conflicts-only to be told of every overlap from medium risk up, even if git can merge it.
    WORKREG_COMMAND: sync --comment --conflicts-only
  script:
    - |
      : "${WORKREG_SOURCE:?is not set}" "${WORKREG_CI_PROFILE:?is not set}" "${WORKREG_CI_CREDS:?is not set}"
      folder=$(mktemp -d)
      trap 'rm -rf "$folder"' EXIT
    - python -I -m venv "$folder/client"
    - >-
      "$folder/client/bin/pip" install --quiet --no-compile "$WORKREG_SOURCE"
    - |
      cp "$WORKREG_CI_PROFILE" "$folder/ci.json"
      cp "$WORKREG_CI_CREDS" "$folder/ci.creds"
      set -o noglob
      "$folder/client/bin/workreg" --profile "$folder/ci.json" $WORKREG_COMMAND
