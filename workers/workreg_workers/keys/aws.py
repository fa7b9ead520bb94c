"""Wraps keys with AWS KMS, which boto3 finds through its usual settings."""

from typing import Any

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from workreg_workers.keys.interface import KmsError

_CONFIG = Config(connect_timeout=2, read_timeout=3, retries={"total_max_attempts": 2})


class AwsKms:
    def __init__(self, key_id: str) -> None:
        """`key_id` is a key's id, alias or ARN."""
        self._key_id = key_id
        self._client: Any = None

    def wrap(self, org: str, key: bytes) -> bytes:
        return bytes(self._call("encrypt", org, Plaintext=key)["CiphertextBlob"])

    def unwrap(self, org: str, wrapped: bytes) -> bytes:
        return bytes(self._call("decrypt", org, CiphertextBlob=wrapped)["Plaintext"])

    def _call(self, action: str, org: str, **arguments: bytes) -> Any:
        try:
            if self._client is None:
                region = self._key_id.split(":")[3] if self._key_id.count(":") >= 5 else None
                self._client = boto3.Session().client("kms", region_name=region, config=_CONFIG)
            call = getattr(self._client, action)
            return call(KeyId=self._key_id, EncryptionContext={"workreg:org": org}, **arguments)
        except ClientError as error:
            cause = error.response["Error"]["Code"]
        except BotoCoreError as error:
            self._client, cause = None, type(error).__name__
        raise KmsError(f"AWS KMS could not {action} with {self._key_id}: {cause}")
