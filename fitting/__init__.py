"""Fits the model of bidding to real tables: python -m fitting TABLES"""
