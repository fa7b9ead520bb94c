# Keeps a comment and the commit status "workreg" on each open merge request.
#
# Set these CI/CD variables. Protect the secret ones, so that no merge request's pipeline receives them.
#   WORKREG_SOURCE      where pip finds the client, as in git+URL@COMMIT#subdirectory=clients
#   WORKREG_URL         the registry's URL; its organisation must trust this project under [[sign_in.ci]]
#   GITLAB_TOKEN        a project access token with the scope api and the role Developer
# Without sign-in, set these two in place of WORKREG_URL.
#   WORKREG_CI_PROFILE  of type File: the ci.json that `workreg-server issue ORG ci --out ci.json` writes
#   WORKREG_CI_CREDS    of type File: the ci.creds beside it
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
  id_tokens:
    WORKREG_ID_TOKEN:
      aud: $WORKREG_URL
  variables:
    GIT_DEPTH: "0"
    # Remove --conflicts-only to be told of every overlap from medium risk up, even if git can merge it.
    WORKREG_COMMAND: sync --comment --conflicts-only
  script:
    - |
      : "${WORKREG_SOURCE:?is not set}"
      folder=$(mktemp -d)
      trap 'rm -rf "$folder"' EXIT
    - python -I -m venv "$folder/client"
    - >-
      "$folder/client/bin/pip" install --quiet --no-compile "$WORKREG_SOURCE"
    - |
      if [ -n "${WORKREG_URL:-}" ]; then
        "$folder/client/bin/workreg" --profile "$folder/ci.json" login --ci -- "$WORKREG_URL"
      else
        cp "${WORKREG_CI_PROFILE:?is not set, nor is WORKREG_URL}" "$folder/ci.json"
        cp "${WORKREG_CI_CREDS:?is not set}" "$folder/ci.creds"
      fi
      set -o noglob
      "$folder/client/bin/workreg" --profile "$folder/ci.json" $WORKREG_COMMAND
