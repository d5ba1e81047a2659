"""Fits the models to real tables: python -m fitting bidding|play TABLES"""
